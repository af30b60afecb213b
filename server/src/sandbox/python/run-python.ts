import { type Exit, type Process, unsupported } from '../simulation';

export const runPython = (process: Process): Exit => unsupported(process);
