import type { Family } from '../hazard';

export const AWS: Family = {
  programs: {
    aws: {
      valued: '--profile --region --output --query --endpoint-url --exclude --include',
      switches: '--debug --recursive',
      dryRun: '--dryrun --dry-run --generate-cli-skeleton',
    },
  },
  hazards: [
    {
      id: 'aws-s3-rm',
      kind: 'data',
      forms: ['aws s3 rm', 'aws s3api delete-object|delete-objects'],
      loses: 'The objects are deleted, for good unless the bucket keeps versions.',
    },
    {
      id: 'aws-s3-rb',
      kind: 'data',
      forms: ['aws s3 rb', 'aws s3api delete-bucket'],
      loses: 'The bucket is deleted, and anyone can take its name.',
    },
    {
      id: 'aws-s3-sync-delete',
      kind: 'data',
      forms: ['aws s3 sync --delete'],
      loses: 'Whatever the source lacks is deleted from the destination.',
    },
    {
      id: 'aws-cloudformation-deploy',
      kind: 'deploy',
      forms: ['aws cloudformation deploy|create-stack|update-stack|execute-change-set'],
      dryRun: '--no-execute-changeset',
      loses: "The stack's resources are created, changed or replaced.",
    },
    {
      id: 'aws-cloudformation-delete',
      kind: 'deploy',
      forms: ['aws cloudformation delete-stack|delete-stack-set|delete-stack-instances'],
      graverThan: 'aws-delete',
      loses: 'The stack and its resources are deleted.',
    },
    {
      id: 'aws-ec2-terminate',
      kind: 'deploy',
      forms: ['aws ec2 terminate-instances|stop-instances|reboot-instances'],
      loses: 'The instances go down, and terminated ones lose their disks.',
    },
    {
      id: 'aws-database-delete',
      kind: 'data',
      forms: ['aws rds|dynamodb|redshift|elasticache|docdb delete-*'],
      graverThan: 'aws-delete',
      loses: 'The database, table or backup is deleted.',
    },
    {
      id: 'aws-rds-change',
      kind: 'deploy',
      forms: ['aws rds modify-db-instance|modify-db-cluster|reboot-db-instance|stop-db-instance|failover-db-cluster'],
      loses: 'The database changes or restarts, and drops its connections.',
    },
    {
      id: 'aws-ecs-deploy',
      kind: 'deploy',
      forms: ['aws ecs update-service|deploy|stop-task'],
      loses: "The service's running tasks are replaced or stopped.",
    },
    {
      id: 'aws-lambda-deploy',
      kind: 'deploy',
      forms: ['aws lambda update-function-code|update-function-configuration|update-alias'],
      loses: 'The live function is replaced.',
    },
    {
      id: 'aws-service-deploy',
      kind: 'deploy',
      forms: [
        'aws deploy|apigateway create-deployment',
        'aws deploy stop-deployment',
        'aws apprunner|amplify start-deployment',
        'aws elasticbeanstalk update-environment',
        'aws autoscaling set-desired-capacity|start-instance-refresh',
        'eb deploy|terminate',
      ],
      loses: 'A new version or size replaces what is running.',
    },
    {
      id: 'aws-route53-change',
      kind: 'deploy',
      forms: ['aws route53 change-resource-record-sets'],
      loses: 'Live DNS records change, and caches keep a mistake.',
    },
    {
      id: 'aws-delete',
      kind: 'deploy',
      forms: ['aws * delete-*|terminate-*|batch-delete-*|deregister-*|purge-*|schedule-key-deletion'],
      loses: 'The resource is deleted from the account.',
    },
  ],
};
