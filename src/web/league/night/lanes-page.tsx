import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Answers } from '../../../errors/question.js';
import type { LaneGame } from '../../../services/leagues/lanes.js';
import type { BowlingView } from '../../../projections/bowling/view.js';
import type { MatchResult } from '../../../projections/league/view.js';
import { useHostLinkWatch } from '../../access/link-watch.js';
import { asCounted } from '../../bowling/as-counted.js';
import { FrameDialog } from '../../bowling/frame-dialog.js';
import { LineUp } from '../../bowling/line-up.js';
import { bowling } from '../../bowling/presenter.js';
import { Unsaved } from '../../bowling/refused-taps.js';
import { Scoreboard } from '../../bowling/scoreboard.js';
import { Scorer } from '../../bowling/scorer.js';
import { useLane } from '../../bowling/use-lane.js';
import { leaguePath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { hostToken, laneToken } from '../../browser/tokens.js';
import { Abandon } from '../../game/abandon.js';
import { Presenting } from '../../game/presenter.js';
import { Icon } from '../../ui/icon.js';
import { Blank, Loading, Problem } from '../../ui/states.js';
import { useCurrent, useLatest } from '../../ui/use-latest.js';
import { SideLines } from '../explain/match.js';
import { matchTitle, useLeague } from '../league.js';
import { MatchScore } from '../sheet/match-score.js';
import { LineUpForm } from './line-up-form.js';

/** The latest game of a match. It has no one `game` if it came from a sheet, which stores each line apart. */
export function latestGame({ sides }: MatchResult): { number: number; game: string | undefined; over: boolean } {
  const all = sides.flatMap(side => side.lines);
  const number = Math.max(0, ...all.map(line => line.number));
  const lines = all.filter(line => line.number === number);
  const [game, ...others] = new Set(lines.map(line => line.game));
  return { number, game: others.length === 0 ? game : undefined, over: lines.every(line => line.finished) };
}

/** One match's whole night, for its scorer and for whoever follows it. */
export function LanesPage({ week, team }: { readonly week: number; readonly team: string }): VNode {
  const { name, table, token: official } = useLeague();
  const token = useCurrent(laneToken(table.stream, week, team)) ?? official;
  // The table was asked for by team, and holds their match alone, even if they have another name by now.
  const match = team ? table.matches[0] : undefined;
  if (table.week !== week) return <Loading what="the match" />;
  if (!match) return <Blank icon="pin" heading="h1" title={`${team} has no match in week ${week}`} />;

  return (
    <div class="stack lanes-page">
      <header class="row apart">
        <div>
          <h1>{matchTitle(match)}</h1>
          <p class="quiet small">
            <a href={leaguePath(name, undefined, { week })}>{name}</a> · Week {week}
          </p>
        </div>
        <a class="button big-screen" href={leaguePath(name, 'display', { week, team })}>
          <Icon name="display" /> Big screen
        </a>
      </header>
      <div class="screen lanes-score">
        <MatchScore match={match} />
      </div>
      <Night match={match} team={team} token={token} />
    </div>
  );
}

function Night({
  match,
  team,
  token,
}: {
  readonly match: MatchResult;
  readonly team: string;
  readonly token: string | undefined;
}): VNode {
  const { name, table } = useLeague();
  const { week } = match;
  const { number, game, over } = latestGame(match);
  const open = async (asked: Pick<LaneGame, 'number' | 'lines'>, answers?: Answers): Promise<void> => {
    const opened = await client.leagues.openLanes(name, { week, team, ...asked }, { token, answers });
    hostToken(opened.game).next(opened.token);
  };
  const isDue = token !== undefined && over && number < table.rules.games;
  const lineUps = useLatest(async () => isDue && client.leagues.lineUps(name, week), [isDue, table.revision]);
  const isHost = useCurrent(hostToken(game ?? '')) !== null;
  useHostLinkWatch(game);
  const first = useLatest(async () => {
    if (game === undefined) return undefined;
    // Another phone may have started it, or its own link may have been replaced.
    if (token !== undefined && !isHost) await open({ number });
    return client.view(game) as Promise<BowlingView>;
  }, [game, token, isHost]);

  const next = isDue && lineUps.value && (
    <LineUpForm
      key={number}
      match={match}
      lineUps={lineUps.value}
      number={number + 1}
      onStart={(lines, answers) => open({ number: number + 1, lines }, answers)}
    />
  );
  const heading = <h2 class={over ? undefined : 'unseen'}>Game {number}</h2>;
  const onward =
    over && number >= table.rules.games ? (
      <p class="notice good">
        The night is complete. <a href={leaguePath(name, undefined, { week })}>See the sheet</a>
      </p>
    ) : (
      next
    );
  return (
    <>
      <Problem error={first.error ?? lineUps.error} />
      {number === 0 && token === undefined && <Blank icon="pin" title="This match has not begun" />}
      {first.value && first.value.game === game && (
        <Game key={game} first={first.value} match={match} heading={heading}>
          {onward}
        </Game>
      )}
      {(game === undefined || first.error !== undefined) && onward}
      {game === undefined &&
        match.sides.map(side => side.lines.length > 0 && <SideLines key={side.team} side={side} week={week} />)}
    </>
  );
}

interface GameProps {
  readonly first: BowlingView;
  readonly match: MatchResult;
  readonly heading: VNode;
  /** The way on once it is over. It takes the place of the pad, which is all that a phone then has in sight. */
  readonly children: ComponentChildren;
}

function Game({ first, match, heading, children }: GameProps): VNode {
  const { followed, lane } = useLane(first);
  const { view, error } = followed;
  const shown = lane?.view ?? view;
  const token = useCurrent(hostToken(view.game)) ?? undefined;
  const [opened, setOpened] = useState<{ readonly bowler: string; readonly number: number }>();
  return (
    <Presenting value={bowling}>
      {heading}
      <Problem error={error} />
      <Scoreboard
        view={asCounted(shown, match)}
        pending={lane?.pending}
        onFrame={(bowler, number) => setOpened({ bowler, number })}
      />
      {lane && (token ? <Scorer lane={lane} token={token} /> : <Unsaved lane={lane} />)}
      {children && <Onward>{children}</Onward>}
      {token && (
        <div class="scorer-tools row unprinted">
          <LineUp view={asCounted(view, match)} token={token} />
          <Abandon view={view} token={token} />
        </div>
      )}
      {opened && <FrameDialog view={shown} token={token} {...opened} onClose={() => setOpened(undefined)} />}
    </Presenting>
  );
}

/** Comes into sight as it appears. */
function Onward({ children }: { readonly children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), []);
  return <div ref={box}>{children}</div>;
}
