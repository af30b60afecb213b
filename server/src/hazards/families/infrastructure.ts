import type { Family } from '../hazard';

export const INFRASTRUCTURE: Family = {
  programs: {
    terraform: { aliases: 'tofu', wholeFlags: true, valued: '-var -var-file -target -out' },
    terragrunt: { wholeFlags: true },
    pulumi: { valued: '-s --stack -C --cwd -m --message', dryRun: '--preview-only' },
    cdk: { aliases: 'aws-cdk cdktf', valued: '-c --context -a --app --profile' },
    serverless: { aliases: 'sls' },
    'ansible-playbook': {
      valued: '-i --inventory -e --extra-vars -l --limit -t --tags -u',
      dryRun: '--check -C --syntax-check --list-tasks --list-hosts --list-tags',
    },
  },
  hazards: [
    {
      id: 'terraform-destroy',
      kind: 'deploy',
      forms: ['terraform destroy', 'terraform apply -destroy|--destroy', 'terragrunt ** destroy'],
      graverThan: 'terraform-apply',
      loses: 'Every resource in the state is deleted, databases included.',
    },
    {
      id: 'terraform-apply',
      kind: 'deploy',
      forms: ['terraform apply', 'terragrunt ** apply'],
      loses: 'Real infrastructure is changed, replaced or deleted to match the configuration.',
    },
    {
      id: 'terraform-state-change',
      kind: 'deploy',
      forms: ['terraform state rm|mv|push|replace-provider', 'terraform taint|force-unlock'],
      dryRun: '-dry-run',
      loses: 'The state no longer matches what exists, so the next apply may recreate or orphan resources.',
    },
    {
      id: 'terraform-workspace-delete',
      kind: 'deploy',
      forms: ['terraform workspace delete'],
      loses: "The workspace's state is deleted.",
    },
    {
      id: 'pulumi-up',
      kind: 'deploy',
      forms: ['pulumi up|update'],
      loses: 'Real infrastructure is changed, replaced or deleted to match the program.',
    },
    {
      id: 'pulumi-destroy',
      kind: 'deploy',
      forms: ['pulumi destroy|down'],
      loses: 'Every resource in the stack is deleted.',
    },
    {
      id: 'pulumi-state-delete',
      kind: 'deploy',
      forms: ['pulumi stack rm', 'pulumi state delete'],
      loses: "Pulumi forgets the resources, and the stack's history may go with them.",
    },
    {
      id: 'cdk-deploy',
      kind: 'deploy',
      forms: ['cdk deploy'],
      loses: "The stacks' resources are changed or replaced.",
    },
    { id: 'cdk-destroy', kind: 'deploy', forms: ['cdk destroy'], loses: 'The stacks and their resources are deleted.' },
    {
      id: 'sam-deploy',
      kind: 'deploy',
      forms: ['sam deploy|sync'],
      dryRun: '--no-execute-changeset',
      loses: "The stack's functions and resources are replaced.",
    },
    { id: 'sam-delete', kind: 'deploy', forms: ['sam delete'], loses: 'The stack and its artifacts are deleted.' },
    {
      id: 'serverless-deploy',
      kind: 'deploy',
      forms: ['serverless deploy|rollback !list', 'sst deploy'],
      loses: "The service's live functions are replaced.",
    },
    {
      id: 'serverless-remove',
      kind: 'deploy',
      forms: ['serverless remove', 'sst remove'],
      loses: 'The service and its resources are deleted.',
    },
    {
      id: 'ansible-playbook',
      kind: 'deploy',
      forms: ['ansible-playbook *'],
      loses: 'The playbook changes every host that it targets.',
    },
    {
      id: 'nomad-job-change',
      kind: 'deploy',
      forms: ['nomad job run|stop|revert', 'nomad run|stop'],
      loses: "The job's running allocations are replaced or stopped.",
    },
    {
      id: 'vault-delete',
      kind: 'data',
      forms: ['vault kv delete|destroy', 'vault kv metadata delete', 'vault delete', 'vault secrets disable'],
      loses: 'The secret is removed, and whatever reads it fails.',
    },
  ],
};
