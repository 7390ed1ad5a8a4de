// The lines of a backup that are not events. docs/reference/formats.md describes the file.
import { z } from 'zod';

export const version = 1;

/** How every backup begins, whatever its version. */
export const opening = '{"backup":"scorebook"';

const count = z.int().min(0);

export const headerSchema = z.object({
  backup: z.literal('scorebook'),
  version: z.literal(version),
  at: z.iso.datetime(),
  secret: z.string(),
});

export const recordSchema = z.union([
  z.object({ stream: z.string(), events: count, hash: z.string() }),
  z.object({ stream: z.string(), damagedAt: count }),
  z.object({ metadata: z.string(), value: z.string() }),
  z.object({ checkpoint: z.string(), value: z.string() }),
  z.object({ end: z.object({ streams: count, events: count, checksum: z.string() }) }),
]);

export type Header = z.infer<typeof headerSchema>;
export type BackupRecord = z.infer<typeof recordSchema>;

/** A subscription's checkpoint, under its name in the metadata. It has handled the events that come before it. */
export type PlacedCheckpoint = Extract<BackupRecord, { checkpoint: string }>;

/** An event's line, as it is stored. */
export interface StoredLine {
  readonly game: string;
  readonly line: string;
}
