import type { Skipped } from '../audit/report.js';
import type { Input } from '../formats/source.js';
import type { Imported, ImportOptions } from './import-report.js';
import type { Parts } from './parts.js';

// Progress is counted by the caller, from what this yields.
export declare function importSheet(
  parts: Parts,
  input: Input,
  options: ImportOptions,
): AsyncIterable<Imported | Skipped>;
