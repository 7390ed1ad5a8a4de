/** A stop on a timeline: one correction, or a run of ordinary work. */
export interface Moment {
  /** The times of its first event and its last. `at` is the `asOf` that shows it whole. */
  readonly startedAt: string;
  readonly at: string;
  readonly kind: 'setup' | 'scores' | 'correction';
  /** Such as `Scores of week 3.` */
  readonly sentence: string;
}
