import type { Family } from '../hazard';

export const CLOUDS: Family = {
  programs: {
    gcloud: { valued: '--project --region --zone --format --filter --account', switches: '--quiet -q' },
    gsutil: { valued: '-o -h -u -x', switches: '-m -q' },
    az: { valued: '-g --resource-group -n --name --subscription --query -o --output' },
    swa: { aliases: 'static-web-apps-cli' },
    rclone: { dryRun: '-n --dry-run' },
    'Remove-AzResourceGroup': {
      aliases: 'Remove-AzResource Remove-AzVM Remove-AzWebApp Remove-AzStorageAccount Remove-AzSqlDatabase',
      wholeFlags: true,
      dryRun: '-whatif',
    },
    'New-AzResourceGroupDeployment': {
      aliases: 'New-AzDeployment Publish-AzWebApp',
      wholeFlags: true,
      dryRun: '-whatif',
    },
  },
  hazards: [
    {
      id: 'gcloud-storage-delete',
      kind: 'data',
      forms: [
        'gcloud storage rm',
        'gcloud storage rsync --delete-unmatched-destination-objects !--dry-run',
        'gsutil rm|rb',
        'gsutil rsync -d !-n',
      ],
      loses: 'The objects or the bucket are deleted.',
    },
    {
      id: 'gcloud-sql-overwrite',
      kind: 'data',
      forms: ['gcloud sql backups restore', 'gcloud sql import', 'gcloud sql instances|databases delete'],
      loses: "The database's contents are replaced or deleted.",
    },
    {
      id: 'gcloud-deploy',
      kind: 'deploy',
      forms: ['gcloud ** run|app|functions deploy', 'gcloud run jobs deploy', 'gcloud deploy releases create|promote'],
      loses: 'A new version replaces what is running.',
    },
    {
      id: 'gcloud-service-change',
      kind: 'deploy',
      forms: [
        'gcloud run services update|update-traffic|replace',
        'gcloud app services set-traffic',
        'gcloud compute instances stop|reset',
        'gcloud container clusters resize|upgrade',
      ],
      loses: 'Live traffic, settings or capacity change.',
    },
    {
      id: 'gcloud-delete',
      kind: 'deploy',
      forms: ['gcloud ** delete|destroy !config'],
      loses: 'The resource is deleted from the project.',
    },
    {
      id: 'bigquery-delete',
      kind: 'data',
      forms: ['bq rm', 'bq load --replace'],
      loses: 'The table or dataset is deleted or overwritten.',
    },
    {
      id: 'az-storage-delete',
      kind: 'data',
      forms: ['az storage|sql|cosmosdb|postgres|mysql ** delete|delete-batch|remove'],
      dryRun: '--dryrun',
      graverThan: 'az-delete',
      loses: 'The stored data is deleted.',
    },
    {
      id: 'az-deploy',
      kind: 'deploy',
      forms: [
        'az deployment * create !--what-if|-w',
        'az webapp|functionapp|containerapp deploy|up|update',
        'az webapp|functionapp deployment slot|source swap|config-zip',
        'azd up|deploy',
        'swa deploy',
        'azd provision !--preview',
        'func azure functionapp publish',
        'New-AzResourceGroupDeployment',
      ],
      loses: 'A new version replaces what is running.',
    },
    {
      id: 'az-restart',
      kind: 'deploy',
      forms: ['az vm|webapp|functionapp|aks stop|restart|deallocate|scale|upgrade'],
      loses: 'The service goes down, or its capacity changes.',
    },
    {
      id: 'az-delete',
      kind: 'deploy',
      forms: ['az ** delete|purge', 'azd down', 'Remove-AzResourceGroup'],
      loses: 'The resource is deleted, and a group takes all that is in it.',
    },
    {
      id: 'cloud-server-delete',
      kind: 'deploy',
      forms: ['doctl ** delete|rm', 'hcloud * delete|rebuild', 'linode-cli * delete', 'oci ** delete|terminate'],
      loses: 'The server or service is deleted from the account.',
    },
    {
      id: 'rclone-delete',
      kind: 'data',
      forms: ['rclone sync|delete|deletefile|purge'],
      loses: 'Files at the destination are deleted.',
    },
  ],
};
