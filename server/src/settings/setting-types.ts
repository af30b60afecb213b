import { lazy } from '../text/memo';
import type { Fields, ValueKind } from './value-types';

/** The keys whose wrong value makes Claude Code 2.1.358 drop the whole file. It forgives the others, so they are not here. */
export const settingTypes = lazy((): Fields => ({
  ...Object.fromEntries(
    Object.entries(KEYS_BY_KIND).flatMap(([kind, keys]) => keys.split(/\s+/).map((key) => [key, kind as ValueKind])),
  ),
  permissions: {
    fields: {
      allow: 'list',
      ask: 'list',
      deny: 'list',
      additionalDirectories: 'texts',
      defaultMode: ['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'],
      disableBypassPermissionsMode: ['disable'],
      disableAutoMode: ['disable'],
    },
  },
  cleanupPeriodDays: 'count',
  statusLine: COMMAND,
  fileSuggestion: COMMAND,
  enabledPlugins: { each: 'switch' },
  skillOverrides: { each: ['on', 'name-only', 'user-invocable-only', 'off'] },
  attribution: { fields: { commit: 'text', pr: 'text' }, or: 'boolean' },
  sandbox: {
    fields: { enabled: 'boolean', excludedCommands: 'texts', network: { fields: { allowedDomains: 'texts' } } },
  },
  spinnerVerbs: { fields: { mode: ['append', 'replace'], verbs: 'texts' }, required: ['mode', 'verbs'] },
  worktree: { fields: { baseRef: ['fresh', 'head'] } },
  workflowSizeGuideline: ['unrestricted', 'small', 'medium', 'large'],
  defaultShell: ['bash', 'powershell'],
  parentSettingsBehavior: ['first-wins', 'merge'],
  managedSourcesBehavior: ['first-wins', 'merge'],
  feedbackDrafts: ['notify', 'quiet', 'off'],
  autoUpdatesChannel: ['latest', 'stable', 'rc'],
  tui: ['default', 'fullscreen'],
  disableAutoMode: ['disable'],
  daemonColdStart: ['transient', 'ask'],
  disableDeepLinkRegistration: ['disable'],
  defaultView: ['chat', 'transcript'],
}));

const COMMAND = { fields: { type: ['command'], command: 'text' }, required: ['type', 'command'] } as const;

const KEYS_BY_KIND = {
  boolean: `respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings includeCoAuthoredBy
    includeGitInstructions enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
    disableBundledSkills disableAllHooks disableReplyCheck disableAgentView disableRemoteControl
    disableWorkflows disableArtifact enableArtifact enableWorkflows workflowKeywordTriggerEnabled
    disableSkillShellExecution disableWindowsBashCommandSplit bashEditDiffEnabled respondToBashCommands
    allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly allowAllClaudeAiMcps
    allowClaudeInChromeWithManagedMcp disableCommandPluginSources disableSideloadFlags
    allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh skipWebFetchPreflight spinnerTipsEnabled
    syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode fastModePerSessionOptIn
    promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept channelsEnabled
    prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries
    skipDangerousModePermissionPrompt verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
    switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled wheelScrollAccelerationEnabled
    fileCheckpointingEnabled showTurnDuration showMessageTimestamps terminalProgressBarEnabled
    todoFeatureEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions inputNeededNotifEnabled
    agentPushNotifEnabled skipAutoPermissionPrompt useAutoModeDuringPlan voiceEnabled`,
  text: `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel
    agent minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory
    timeFormat timeZone autoMemoryDirectory claudeMd pluginTrustMessage`,
  number: `desktopSessionCleanupPeriodDays skillListingMaxDescChars skillListingBudgetFraction feedbackSurveyRate`,
  texts: `fallbackModel availableModels enabledMcpjsonServers disabledMcpjsonServers allowedHttpHookUrls
    httpHookAllowedEnvVars pluginSuggestionMarketplaces companyAnnouncements claudeMdExcludes`,
  list: `strictKnownMarketplaces allowedMarketplaces blockedMarketplaces allowedChannelPlugins sshConfigs`,
  object: `env modelOverrides pluginConfigs remote voice autoMode`,
} satisfies Partial<Record<ValueKind, string>>;
