// Starts the bundle of the command line, of one of its threads, or of the server.
// Node's own modules come first, since they lose their code cache once V8's flags change.
import 'node:net';
import 'node:os';
import { compileBundle } from './code-cache';

/** The bundle's file name, which the build fills in. */
declare const BUNDLE: string;

compileBundle(`${__dirname}/${BUNDLE}`)(require, __filename, __dirname);
