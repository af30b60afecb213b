import { lists, programName, type Token } from './words';

const TOOL_IMAGES = 'kubectl helm terraform aws-cli git flyway liquibase';

/** The program that a container gives its arguments to: `--entrypoint`, or the tool that the image is named for. */
export function entrypointOf(options: readonly Token[], image: Token, next: Token | undefined): Token | undefined {
  const index = options.findLastIndex(({ value }) => /^--entrypoint(?:=|$)/.test(value));
  const flag = options[index];
  if (flag) {
    const given = flag.value.includes('=') ? { ...flag, value: flag.value.replace(/^[^=]*=/, '') } : options[index + 1];
    return given?.value ? given : undefined;
  }
  const name = programName(image.value).replace(/:.*/s, '');
  const tool = name.replace('-cli', '');
  // Some images of these names have no entrypoint, and are given the whole command.
  const isWhole = lists(`${tool} sh bash`, programName(next?.value ?? ''));
  return lists(TOOL_IMAGES, name) && !isWhole ? { ...image, value: tool } : undefined;
}
