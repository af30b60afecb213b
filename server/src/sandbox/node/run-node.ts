import { type Exit, type Process, unsupported } from '../simulation';

export const runNode = (process: Process): Exit => unsupported(process);
