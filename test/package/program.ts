// A user's program. It is compiled against the installed package, so each expected error must be one.
import { openScorebook, ScorebookError, type View } from 'scorebook';
import { connect, type Client } from 'scorebook/client';

const book = await openScorebook({ store: ':memory:' });
const { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] });
await book.send(game, { type: 'RollBall', pins: 10 });
const score: number | undefined = (await book.view(game)).bowlers[0]?.score;

const someId: string = game;
const either: View = await book.view(someId);

// @ts-expect-error A bowling game has no stones.
await book.send(game, { type: 'HardDrop', player: 'A' }).catch(() => {});
// @ts-expect-error A bowling view has no players.
book.watch(game).subscribe(view => view.players);
// @ts-expect-error Pins are counted in numbers.
const refusal: unknown = await book.send(game, { type: 'RollBall', pins: 'ten' }).catch((error: unknown) => error);
await book.close();

const client: Client = connect('http://127.0.0.1:7300');
await client.close();

console.log(score, either.kind, refusal instanceof ScorebookError && refusal.code);
