import type { GameView } from '../projections/projection.js';
import type { Drawing } from './drawing/style.js';
import { drawView } from './drawing/view.js';
import type { Session } from './session.js';
import { widthOf } from './drawing/width.js';

// The alternate screen, with no cursor and no wrapping of long lines.
const enter = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const leave = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const [home, eraseToRight, eraseBelow] = ['\x1b[H', '\x1b[K', '\x1b[J'];

export function drawsInPlace({ json, out, surroundings }: Session): boolean {
  return !json && out.stream.isTTY === true && surroundings.env.TERM !== 'dumb';
}

type Coming<View> = AsyncIterable<View> | Iterable<View>;

export function showViews(session: Session, views: Coming<GameView>): Promise<void> {
  return showEach(session, views, drawView);
}

/** Shows views as they come: each in the place of the last on a terminal, and otherwise one after another. */
export async function showEach<View>(session: Session, views: Coming<View>, draw: Drawing<View>): Promise<void> {
  if (drawsInPlace(session)) return redraw(session, views, draw);
  for await (const view of views) await session.show(view, (each, style) => [...draw(each, style), '']);
}

async function redraw<View>(session: Session, views: Coming<View>, draw: Drawing<View>): Promise<void> {
  const { out } = session;
  let shown: View | undefined;
  const picture = (): string => {
    const rows = out.stream.rows || Infinity;
    const lines = shown ? session.draw(shown, (view, style) => draw(view, { ...style, rows })) : [];
    // After a full line the cursor is still on its last character, which erasing would take.
    const columns = out.stream.columns || Infinity;
    const erased = lines.map(line => (widthOf(line) < columns ? line + eraseToRight : line));
    return home + [...erased, eraseBelow].slice(0, rows).join('\n');
  };
  const resized = (): unknown => shown && out.put(picture());

  out.stream.on('resize', resized);
  try {
    for await (const view of views) {
      if (!shown) out.put(enter);
      shown = view;
      await out.write(picture());
    }
  } finally {
    out.stream.off('resize', resized);
    if (shown) {
      out.put(leave);
      await session.show(shown, draw);
    }
  }
}
