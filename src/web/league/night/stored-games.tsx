import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Answers } from '../../../errors/question.js';
import type { GameSummary } from '../../../projections/game-summary.js';
import { count } from '../../../projections/count.js';
import { gamePath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { operatorToken } from '../../browser/tokens.js';
import { Changes, Preview, type Changed } from '../../corrections/changes.js';
import { AskingForm } from '../../ui/asking-form.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/form.js';
import { Loading, Problem } from '../../ui/states.js';
import { useLatest } from '../../ui/use-latest.js';
import { formatDay } from '../../ui/wording.js';
import { useLeague } from '../league.js';

const mostOffered = 200;

/** Games that were stored earlier count only once the secretary has chosen them. */
export function StoredGames(): VNode {
  const { name, table, token } = useLeague();
  const [named, setNamed] = useState(true);
  const [chosen, choose] = useState<readonly string[]>([]);
  const [place, setPlace] = useState<{ readonly week?: number; readonly number?: number }>({});
  const [taken, setTaken] = useState<Changed>();
  const { value: games, error } = useLatest(async () => {
    const counted = new Set(await client.leagues.games(name));
    const filter = { kind: 'bowling', league: named ? name : undefined, limit: counted.size + mostOffered } as const;
    // The officials' games come first, so that no number of strangers' games can crowd them out.
    const found = await Promise.all(
      [true, false].map(async official =>
        (await client.list({ ...filter, official })).map(each => ({ ...each, official })),
      ),
    );
    return found
      .flat()
      .filter(({ game, status }) => !counted.has(game) && status !== 'abandoned')
      .slice(0, mostOffered);
  }, [named, table.revision]);

  const officials = games?.filter(({ official }) => official).map(({ game }) => game) ?? [];
  const toTake = { games: chosen.filter(id => games?.some(({ game }) => game === id)), ...place };
  const take = async (_: unknown, answers: Answers): Promise<void> => {
    setTaken(await client.leagues.take(name, toTake, { token, answers }));
    choose([]);
  };
  const placeField = (label: string, field: keyof typeof place): VNode => (
    <Field
      label={label}
      name={field}
      type="number"
      min={1}
      placeholder="As each game says"
      onInput={({ currentTarget: { value } }) => setPlace({ ...place, [field]: Number(value) || undefined })}
    />
  );
  return (
    <section class="card stack">
      <h2>Take in stored games</h2>
      <p>Anyone can write the league’s name on a game, so a game counts only once you take it in.</p>
      {token === operatorToken.value ? (
        <label class="check">
          <input type="checkbox" checked={named} onChange={() => setNamed(!named)} /> Only games that name this league
        </label>
      ) : (
        <p class="quiet small">These are the games that name this league. The operator can take in any other.</p>
      )}
      <Problem error={error} />
      {taken && <Changes title="Taken in. This has changed" {...taken} />}
      {!games && !error && <Loading what="the games" />}
      {games?.length === 0 && <p class="quiet">There are none that do not count already.</p>}
      {games?.[0] && (
        <AskingForm
          submit={`Take in ${count(toTake.games.length, 'game')}`}
          ready={toTake.games.length > 0}
          onSubmit={take}
        >
          <div class="row">
            {officials.length > 0 && (
              <Button onClick={() => choose(officials)}>
                Choose all {officials.length}
                {officials.length < games.length && ' that an official started'}
              </Button>
            )}
            {games.length === mostOffered && (
              <p class="quiet small">These are the newest. More follow once they are in.</p>
            )}
          </div>
          <ul class="stored-games">
            {games.map(({ game, official, ...summary }) => (
              <li key={game} class="row apart">
                <label class="check">
                  <input
                    type="checkbox"
                    checked={chosen.includes(game)}
                    onChange={() =>
                      choose(chosen.includes(game) ? chosen.filter(id => id !== game) : [...chosen, game])
                    }
                  />
                  <span>
                    {describe(summary)}
                    {!official && <span class="quiet"> · no official started it</span>}
                  </span>
                </label>
                <a href={gamePath(game)}>See it</a>
              </li>
            ))}
          </ul>
          <div class="fields">
            {placeField('Week', 'week')}
            {placeField('Game of the night', 'number')}
          </div>
          <Preview
            of={toTake.games.length > 0 ? toTake : undefined}
            rehearse={given => client.leagues.take(name, given, { token, dryRun: true })}
          />
        </AskingForm>
      )}
    </section>
  );
}

function describe({ date, title, players }: Omit<GameSummary, 'game'>): string {
  const scores = players.map(({ name, score }) => `${name} ${score}`).join(', ');
  return [date && formatDay(date), title, scores].filter(Boolean).join(' · ');
}
