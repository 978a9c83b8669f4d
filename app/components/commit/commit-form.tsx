import { Form, Link, useNavigation } from "@remix-run/react";
import { useState } from "react";
import { Acknowledgements } from "~/components/patch/job-results";
import { Button, ButtonLink } from "~/components/ui/button";
import { Card } from "~/components/ui/card";
import { Checkbox, TextArea, TextField } from "~/components/ui/fields";
import { useTyped } from "~/components/ui/form-state";
import type { CommitDetails, Job } from "~/contracts/refactor-job";
import { workbenchPath } from "~/contracts/refactor-paths";
import { CredentialFields } from "./credential-fields";

const HOST_NAMES: Partial<Record<string, string>> = {
  "github.com": "GitHub",
  "gitlab.com": "GitLab",
  "bitbucket.org": "Bitbucket",
  "": "the local repository",
};

interface CommitFormProps {
  job: Pick<Job, "id" | "scanId" | "results" | "acknowledged" | "verification">;
  details: CommitDetails;
}

function Credentials({ needsToken, saved, hostname }: CommitDetails) {
  const { save } = useTyped();
  const manage = saved && (
    <Link to="/settings/git" className="link text-xs">
      Delete saved credentials
    </Link>
  );
  if (!needsToken) {
    return (
      <Card title="Git Credentials">{`None needed: ${hostname ? "the server's SSH key is used" : "the repository is on this server"}.`}</Card>
    );
  }
  return (
    <Card title="Git Credentials" description={`The token is sent only to ${hostname}.`} actions={manage}>
      <div className="grid gap-3 sm:grid-cols-3">
        <CredentialFields saved={saved} />
        <Checkbox
          label="Save Credentials for Future Use"
          name="save"
          defaultChecked={Boolean(save)}
          className="col-span-full"
        />
      </div>
    </Card>
  );
}

export function CommitForm({ job, details }: CommitFormProps) {
  const typed = useTyped();
  const [message, setMessage] = useState(typed.commitMessage ?? details.commitMessage);
  const sending = useNavigation().formMethod !== undefined;
  return (
    <Form method="post" className="space-y-4">
      <Credentials {...details} />
      <Card title="Commit">
        <div className="space-y-3">
          <TextField
            label="New branch"
            name="branchName"
            required
            defaultValue={typed.branchName ?? details.branchName}
            spellCheck={false}
          />
          <TextArea
            label="Commit message"
            name="commitMessage"
            required
            mono
            rows={10}
            value={message}
            onChange={({ target }) => setMessage(target.value)}
          />
        </div>
      </Card>
      <Acknowledgements {...job} />
      {/* At the left, where the toast of a failure does not cover them. */}
      <div className="flex flex-wrap gap-2">
        <ButtonLink to={workbenchPath(job)}>Cancel</ButtonLink>
        <Button variant="primary" disabled={sending || !message.trim() || details.files.length === 0}>
          {sending ? "Committing..." : `Commit to ${HOST_NAMES[details.hostname] ?? details.hostname}`}
        </Button>
      </div>
    </Form>
  );
}
