import fc from 'fast-check';
import type { Fault, World } from './world.js';

/** One series in the making: what it should be by now, and the check of that against the book. */
export interface Model {
  check(world: World): Promise<void>;
}

export const index = fc.nat(11);

/** The item that a drawn index stands for. The lowest index, which a story shrinks to, gives the first. */
export const pick = <Item>(items: readonly Item[], drawn: number): Item | undefined => items[drawn % items.length];

export const sometimes = (oneIn: number) => fc.nat(oneIn - 1).map(drawn => drawn === oneIn - 1);

const faults = fc.oneof(
  { arbitrary: fc.constant(undefined), weight: 2 },
  fc.record({ at: fc.constantFrom(0, 0, 0, 1, 1, 2), isStored: fc.boolean(), restarts: sometimes(3) }),
);

/** One kind of act. It calls `tell` before it acts, for a failure's story, or not at all if it has no occasion. */
export function act<M extends Model, Choices>(
  choices: { [Name in keyof Choices]: fc.Arbitrary<Choices[Name]> },
  run: (model: M, world: World, chosen: Choices & { fault?: Fault }, tell: (sentence: string) => void) => Promise<void>,
): fc.Arbitrary<fc.AsyncCommand<M, World>> {
  return fc.tuple(fc.record(choices), faults).map(([chosen, fault]) => ({
    check: () => true,
    async run(model, world) {
      const told = world.story.length;
      await run(model, world, { ...(chosen as Choices), fault }, sentence => world.story.push(sentence));
      if (world.story.length > told) await model.check(world);
    },
    toString: () => '',
  }));
}

export const restart = act({}, async (_: Model, world, __, tell) => {
  tell('The server restarts');
  await world.restart();
});

/** Draws the acts of one story. An act that is listed twice is drawn twice as often. */
export const stories = <M extends Model>(acts: fc.Arbitrary<fc.AsyncCommand<M, World>>[]) =>
  fc.commands(acts, { maxCommands: 36, size: 'max' });

export async function play<M extends Model>(model: M, world: World, story: Iterable<fc.AsyncCommand<M, World>>) {
  try {
    await fc.asyncModelRun(() => ({ model, real: world }), story);
    await world.finish();
  } catch (cause) {
    throw new Error(['The story:', ...world.story, `Then: ${String(cause)}`].join('\n  '), { cause });
  } finally {
    await world.close();
  }
}
