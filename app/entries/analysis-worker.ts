import { parentPort, workerData } from "node:worker_threads";
import { analyseBatch } from "~/scanner/engine/batches";
import { createFileTree } from "~/scanner/engine/file-tree";
import { openProject } from "~/scanner/engine/open-project";
import type { Project } from "~/scanner/engine/project";
import { takeFromFront, type ThreadReply, type ThreadSetup } from "~/scanner/engine/threads";
import { detectionContext } from "~/scanner/files/detection-context";
import type { Gap } from "~/scanner/files/repository";
import { FAMILIES } from "~/scanner/languages/families";

const { setup, first } = workerData as { setup: ThreadSetup; first: number };
const { source, paths, limits, wrappers, files, batches, claims } = setup;
const gaps: Gap[] = [];
const context = detectionContext(source, paths, limits, gaps);
const tree = createFileTree(context);

let index = first;
// Batches come in the order of their families.
for (const [id, indexed] of files) {
  const family = FAMILIES.find((other) => other.id === id);
  let project: Project | undefined;
  for (
    let batch = batches[index];
    family && batch?.family === id;
    batch = batches[(index = takeFromFront(claims, batches.length))]
  ) {
    if (!project) {
      project = await openProject(family, { wrappers, tree, context, limits });
      for (const file of indexed) project.include(file);
    }
    const reply: ThreadReply = { ...(await analyseBatch(project, batch)), index, gaps: gaps.splice(0) };
    parentPort?.postMessage(reply);
  }
}
