/** For each game, the revision at which this tab's latest form was stored. It is endless while one is on its way. */
const storedAt = new Map<string, number>();

/** Notes a change that is sent from a form, which the pad would otherwise take for another scorer's. */
export async function asOwnChange(game: string, send: () => Promise<{ readonly revision: number }>): Promise<void> {
  let revision = -1;
  storedAt.set(game, Infinity);
  try {
    ({ revision } = await send());
  } finally {
    storedAt.set(game, revision);
  }
}

export function hasOwnChangeAfter(game: string, revision: number): boolean {
  return (storedAt.get(game) ?? -1) > revision;
}
