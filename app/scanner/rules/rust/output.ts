import type { Read } from "../schema";
import { outputLength } from "../shapes";

/** For `parameters`: the buffer that SHAKE fills, whose length the adapter passes under this keyword. */
export const OUTPUT_BUFFER: Read = outputLength("output_length");
