import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { GameView } from '../../projections/projection.js';
import type { IconName } from '../ui/icon.js';
import { formatNames } from '../ui/wording.js';

/** How the page shows one kind of game. */
export interface Presenter<V extends GameView = GameView> {
  /** Where it is played and watched. */
  Page(this: void, props: { readonly first: V }): VNode;
  /** Any moment of it, to look at. */
  Board(this: void, props: { readonly view: V }): VNode;
  /** What a big screen shows in place of the board until play begins. */
  Waiting?(this: void, props: { readonly view: V }): VNode;
  /** The live game with the figures that its league gives it, if it counts in one. */
  useAsCounted?(this: void, view: V): V;
  names(view: V): string[];
  /** The settings worth saying under the title. */
  particulars(view: V): (string | false | null)[];
  /** The result of a game that is over. */
  headline(view: V): string;
  readonly icon: IconName;
  readonly words: Readonly<Record<'game' | 'untitled' | 'tab' | 'host' | 'disputers', string>>;
  /** It moves slowly enough to be folded and audited at every event. */
  readonly slow?: boolean;
  /** How many frames it has, if they can be disputed and corrected. */
  readonly frames?: number;
}

/** A kind's page is made of shared parts, which therefore get its presenter from here and not by importing it. */
export const Presenting = createContext<Presenter | undefined>(undefined);

export function usePresenter(): Presenter {
  const presenter = useContext(Presenting);
  if (!presenter) throw new Error("This belongs within a game's page.");
  return presenter;
}

/** A game without a title is known by its people. */
export function titleFrom(title: string | null, names: readonly string[], untitled: string): string {
  return (
    title ?? (formatNames(names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names) || untitled)
  );
}

export function useHeading(view: GameView): { readonly title: string; readonly particulars: string } {
  const presenter = usePresenter();
  return {
    title: titleFrom(view.title, presenter.names(view), presenter.words.untitled),
    particulars: presenter.particulars(view).filter(Boolean).join(' · '),
  };
}
