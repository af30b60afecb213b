import { createRequire } from 'node:module';
import { EXIT, parseFlags, type Subcommand } from './subcommand';

export const lsp: Subcommand = {
  help: `skillgate lsp

Runs the language server on standard input and output.`,

  run(args) {
    parseFlags(args, { stdio: { type: 'boolean' }, clientProcessId: { type: 'string' } });
    // The server is a bundle of its own, which reads its transport from the arguments.
    process.argv.push('--stdio');
    createRequire(__filename)('./server.js');
    return EXIT.clean;
  },
};
