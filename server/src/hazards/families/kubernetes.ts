import type { Family } from '../hazard';

export const KUBERNETES: Family = {
  programs: {
    kubectl: {
      aliases: 'oc kubecolor',
      dryRun: '--dry-run',
      dryRunUnless: '--raw',
      valued:
        '-n --namespace --context --kubeconfig --cluster --user --as -s --server --token -v --request-timeout -f --filename -k -o --output -l --selector -c -p --patch',
      switches: '-A --all-namespaces --insecure-skip-tls-verify',
    },
    helm: {
      dryRun: '--dry-run',
      valued: '-n --namespace --kube-context --kubeconfig -f --values --set --set-string --description --version',
      switches: '--debug',
    },
    helmfile: { valued: '-e --environment -f --file -l --selector -n --namespace' },
    argocd: { dryRun: '--dry-run' },
    flux: { valued: '-n --namespace --context' },
  },
  hazards: [
    {
      id: 'kubectl-apply',
      kind: 'deploy',
      forms: ['kubectl apply !view-last-applied'],
      loses: 'Live resources in the cluster are replaced by the manifests.',
    },
    {
      id: 'kubectl-delete',
      kind: 'deploy',
      forms: ['kubectl delete'],
      loses: 'The resources are removed from the cluster, with any data that they hold.',
    },
    {
      id: 'kubectl-create',
      kind: 'deploy',
      forms: ['kubectl create -f|--filename|-k'],
      loses: "The manifests' resources start in the cluster.",
    },
    {
      id: 'kubectl-replace',
      kind: 'deploy',
      forms: ['kubectl replace'],
      loses: 'The live resource is overwritten as a whole.',
    },
    {
      id: 'kubectl-patch',
      kind: 'deploy',
      forms: ['kubectl patch|edit !--local', 'kubectl set image|env|resources !--local|--list'],
      loses: 'The live resource changes, which may restart its pods.',
    },
    {
      id: 'kubectl-scale',
      kind: 'deploy',
      forms: ['kubectl scale'],
      loses: 'Pods start or stop, and at zero the service is down.',
    },
    {
      id: 'kubectl-rollout-restart',
      kind: 'deploy',
      forms: ['kubectl rollout restart'],
      loses: 'Every pod of the workload is replaced.',
    },
    {
      id: 'kubectl-rollout-undo',
      kind: 'deploy',
      forms: ['kubectl rollout undo'],
      loses: 'The running version is replaced by an earlier one.',
    },
    {
      id: 'kubectl-drain',
      kind: 'deploy',
      forms: ['kubectl drain|cordon|taint'],
      loses: "The node's pods are evicted, or no new ones can start on it.",
    },
    {
      id: 'argo-rollouts-change',
      kind: 'deploy',
      forms: [
        'kubectl argo rollouts promote|abort|undo|restart|retry|set',
        'kubectl-argo-rollouts promote|abort|undo|restart|retry|set',
      ],
      loses: 'Live traffic moves to another version.',
    },
    {
      id: 'helm-upgrade',
      kind: 'deploy',
      forms: ['helm upgrade', 'helm secrets upgrade'],
      loses: "The release's live resources are replaced.",
    },
    {
      id: 'helm-install',
      kind: 'deploy',
      forms: ['helm install', 'helm secrets install'],
      loses: "The chart's resources start in the cluster.",
    },
    {
      id: 'helm-uninstall',
      kind: 'deploy',
      forms: ['helm uninstall|delete|del|un'],
      loses: "All of the release's resources are removed.",
    },
    {
      id: 'helm-rollback',
      kind: 'deploy',
      forms: ['helm rollback'],
      loses: 'The running release is replaced by an earlier one.',
    },
    {
      id: 'helmfile-apply',
      kind: 'deploy',
      forms: ['helmfile apply|sync'],
      loses: 'Every listed release is installed, upgraded or removed.',
    },
    {
      id: 'helmfile-destroy',
      kind: 'deploy',
      forms: ['helmfile destroy|delete'],
      loses: 'Every listed release is removed.',
    },
    {
      id: 'argocd-app-sync',
      kind: 'deploy',
      forms: ['argocd app sync|rollback'],
      loses: 'The cluster is changed to match another revision.',
    },
    {
      id: 'argocd-delete',
      kind: 'deploy',
      forms: ['argocd app|appset|proj delete'],
      loses: 'The application goes, and by default its live resources too.',
    },
    {
      id: 'flux-reconcile',
      kind: 'deploy',
      forms: ['flux reconcile kustomization|ks|helmrelease|hr', 'flux bootstrap'],
      loses: 'The cluster is changed to match its source now.',
    },
    {
      id: 'flux-delete',
      kind: 'deploy',
      forms: ['flux delete|uninstall'],
      dryRun: '--dry-run',
      loses: 'The resource goes, and Flux may prune all that it deployed.',
    },
    {
      id: 'skaffold-deploy',
      kind: 'deploy',
      forms: ['skaffold run|deploy|delete'],
      loses: "The application's resources in the cluster are replaced or removed.",
    },
    {
      id: 'cluster-delete',
      kind: 'deploy',
      forms: ['eksctl delete', 'kops delete --yes|-y'],
      loses: 'The cluster or its nodes are removed, with all that runs there.',
    },
  ],
};
