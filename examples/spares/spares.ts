// How often each bowler converts each leave. docs/guides/projections.md walks through it.
import type { GameEvent, View } from 'scorebook';
import { defineProjection } from 'scorebook/rules';

/** One bowler's record at one leave. */
export interface Conversion {
  /** The pins that stood, such as `7-10`. Where only their number was entered, such as `2 pins` or `2 pins, split`. */
  readonly leave: string;
  readonly split: boolean;
  readonly chances: number;
  readonly made: number;
}

/** A ball that is on the sheet. `line` is the name that its line has now, and `bowler` is whoever rolled it. */
interface Credit {
  readonly line: string;
  readonly frame: number;
  readonly bowler: string;
}

type Line = View<'bowling'>['bowlers'][number];
type Ball = Line['frames'][number]['boxes'][number]['ball'];

export const spares = defineProjection({
  name: 'spares',
  version: 1,
  kind: 'bowling',
  // A view says who began each frame. A substitute may come in between two balls, and only the events show that.
  initial: [] as readonly Credit[],
  evolve: credit,
  rows: (view, credits) => view.bowlers.filter(line => !line.team).flatMap(line => chancesOn(line, credits)),
  total: (values: readonly (readonly Conversion[])[]) => byLeave(values.flat()),
});

function credit(credits: readonly Credit[], { type, data }: GameEvent<'bowling'>): readonly Credit[] {
  switch (type) {
    case 'BallRolled':
      return [...credits, { line: data.bowler, frame: data.frame, bowler: data.bowler }];
    case 'FrameCorrected': {
      // Each ball stays with whoever rolled it. One that the correction adds goes to whoever rolled the frame's last.
      const { bowler: line, frame, balls } = data;
      const before = creditsIn(credits, line, frame);
      const after = balls.map((_, index) => before[index] ?? before.at(-1) ?? { line, frame, bowler: line });
      return [...credits.filter(each => !before.includes(each)), ...after];
    }
    case 'BowlerReplaced':
      return credits.map(each => (each.line === data.bowler ? { ...each, line: data.name } : each));
    case 'GameAmended': {
      const { name } = data.now;
      if (name === undefined) return credits;
      return credits.map(each =>
        each.line === data.bowler
          ? { ...each, line: name, bowler: each.bowler === data.bowler ? name : each.bowler }
          : each,
      );
    }
    default:
      return credits;
  }
}

function creditsIn(credits: readonly Credit[], line: string, frame: number): Credit[] {
  return credits.filter(each => each.line === line && each.frame === frame);
}

/** A row for every second ball at a rack. So a leave with no ball to follow, as at the end of a game, is no chance. */
function chancesOn({ name, frames }: Line, credits: readonly Credit[]): { key: string; value: Conversion[] }[] {
  return frames.flatMap(({ boxes }, index) => {
    // A frame has one such ball at most. In the tenth, strikes may come first.
    const place = boxes.findIndex(({ mark }) => mark !== 'X');
    const [first, second] = [boxes[place], boxes[place + 1]];
    if (!first || !second) return [];
    const key = creditsIn(credits, name, index + 1)[place + 1]?.bowler ?? name;
    const split = first.ball.split ?? false;
    return [{ key, value: [{ leave: leaveOf(first.ball), split, chances: 1, made: second.mark === '/' ? 1 : 0 }] }];
  });
}

function leaveOf({ pins, standing, foul, split }: Ball): string {
  // After a foul the pins that fell are set again.
  if (foul || pins === 0) return 'full rack';
  if (standing) return standing.join('-');
  const count = pins === 9 ? '1 pin' : `${10 - pins} pins`;
  return split ? `${count}, split` : count;
}

/** The most frequent leave first. Ties go by name, so that the order of the games makes no difference. */
function byLeave(conversions: readonly Conversion[]): Conversion[] {
  const totals = new Map<string, Conversion>();
  for (const { leave, split, chances, made } of conversions) {
    const sum = totals.get(leave) ?? { chances: 0, made: 0 };
    totals.set(leave, { leave, split, chances: sum.chances + chances, made: sum.made + made });
  }
  return [...totals.values()].sort((a, b) => b.chances - a.chances || (a.leave < b.leave ? -1 : 1));
}
