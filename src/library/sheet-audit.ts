import type { GameAudit, Skipped } from '../audit/report.js';
import type { Input } from '../formats/source.js';

export declare function auditSheet(
  input: Input,
  claims: ReadonlyMap<string, number>,
): AsyncIterable<GameAudit | Skipped>;
