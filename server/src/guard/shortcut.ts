// Most commands have nothing to do with any gate. This tells so without the shell parser.

const LONGEST = 2000;

/** True only for a command with no expansion, escape or redirect to a file, and with none of the trigger words. */
export function isUnrelated(command: string, triggers: readonly string[]): boolean {
  const plain = command.replace(/>&[12]|> ?\/dev\/null(?![^\s;|&])|['"]/g, '');
  return (
    command.length < LONGEST &&
    !/[^\w\s.,:;=+@%~/|&*?#-]/.test(plain) &&
    !(plain.includes('|') && /(?:^|[\s|;&])\.(?![\w./])/.test(plain)) && // `| . /dev/stdin`
    !lettersOf(plain).some((word) => triggers.includes(word))
  );
}

export const lettersOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];
