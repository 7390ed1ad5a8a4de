import { entriesOf } from '../../domain/persistent-list.js';
import { bareTotal, frameDue, isPersonal, lineScore, type Line } from '../../domain/bowling/line.js';
import { arithmeticOf, markOf } from '../../domain/bowling/notation.js';
import { confirmedScore, countsOf, maximumScore, scoreFrames, type ScoredFrame } from '../../domain/bowling/scoring.js';
import { lineOf, statusOf, turnOf, type BowlingState } from '../../domain/bowling/state.js';
import { boxesOf, type BowlerView, type BowlingView, type FrameView } from './view.js';
import type { StreamPosition } from '../projection.js';

export function viewScoreboard(game: BowlingState, position: StreamPosition): BowlingView {
  const turn = turnOf(game);
  return {
    kind: 'bowling',
    ...position,
    status: statusOf(game),
    ...game.settings,
    disputes: entriesOf(game.disputes),
    up: turn ? { bowler: turn.line.name, frame: turn.frame.number, ball: turn.frame.deliveries.length + 1 } : null,
    rack: turn?.frame.rack ?? null,
    undo: undoOf(game),
    bowlers: game.lines.map(line => bowlerView(line, game)),
  };
}

function undoOf(game: BowlingState): BowlingView['undo'] {
  const latest = game.rolled.at(-1);
  const balls = latest && lineOf(game, latest.bowler)?.frames.at(-1);
  return balls && !game.abandoned ? { ...latest, balls: balls.slice(0, -1) } : null;
}

function bowlerView(line: Line, { settings, abandoned }: BowlingState): BowlerView {
  const { name, handicap, team, teamName, opponent, absent, vacant, withdrawn, replaced } = line;
  const frames = scoreFrames(line.frames, settings);
  const score = lineScore(line, settings);
  const due = frameDue(line, settings);
  return {
    name,
    handicap,
    team,
    teamName,
    opponent,
    absent,
    vacant,
    withdrawn,
    replaced,
    personal: isPersonal(line),
    frames: frames.map(frame => frameView(frame, line)),
    finishedFrames: frames.filter(frame => frame.rack === null).length,
    scoredFrames: frames.filter(frame => frame.total !== null).length,
    gameOver: !due,
    score,
    confirmedScore: due ? confirmedScore(frames) : score,
    maximum: due ? maximumScore(line.frames, settings) : score,
    scoreWithHandicap: (absent || vacant) && !line.written ? score : score + handicap,
    recordedTotal: line.written?.total ?? null,
    recordedTotals: line.written?.totals ?? null,
    totalOnly: frames.length === 0 && bareTotal(line) !== undefined,
    rack: due && !abandoned ? due.rack : null,
  };
}

function frameView(frame: ScoredFrame, line: Line): FrameView {
  const { deliveries, strike, spare, score, total } = frame;
  return {
    balls: countsOf(deliveries),
    marks: deliveries.map(markOf).join(''),
    boxes: boxesOf(frame),
    strike,
    spare,
    split: deliveries.some(({ ball }) => ball.split),
    score,
    total,
    arithmetic: arithmeticOf(frame),
    corrected: line.corrected.includes(frame.number),
    ...(line.replaced.length > 0 && { bowler: line.earlierFrames[frame.number - 1] ?? line.name }),
  };
}
