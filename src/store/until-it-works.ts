/** Starts some set-up on the first call and shares its result with later ones. A failure is forgotten, to be tried again. */
export function untilItWorks(setUp: () => Promise<void>): () => Promise<void> {
  let attempt: Promise<void> | undefined;
  return () =>
    (attempt ??= setUp().catch((error: unknown) => {
      attempt = undefined;
      throw error;
    }));
}
