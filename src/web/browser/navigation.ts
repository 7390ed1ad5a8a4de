import { options } from 'preact';
import { useEffect } from 'preact/hooks';
import { BehaviorSubject } from 'rxjs';
import { basePath } from './base-path.js';
import { isVerifier } from './inline-worker.js';

/** What stands before a path. A page that was opened from a file may change only its fragment. */
const prefix = isVerifier ? '#' : basePath;

/** The page's address, without the base path. */
export const address = new BehaviorSubject(here());

/** Other sites may frame only a display. They could lay their own page over one that has buttons. */
const isInForeignFrame = !isVerifier && window.parent !== window && !window.frameElement;

export function navigate(to: string): void {
  if (isInForeignFrame) return void window.open(basePath + to, '_blank', 'noopener');
  pushAddress(to);
  scrollTo(0, 0);
}

/** Makes a step in the browser's history, and leaves the page scrolled as it is. */
export function pushAddress(to: string): void {
  history.pushState(null, '', prefix + to);
  address.next(here());
}

/** Changes the address without making a step in the browser's history. */
export function amendAddress(to: string): void {
  history.replaceState(null, '', prefix + to);
  address.next(here());
}

/** Puts the base path before every link that begins with a slash, and follows links to other pages without a reload. */
export function followLinks(): void {
  const next = options.vnode?.bind(options);
  options.vnode = vnode => {
    const props = vnode.props as { href?: string };
    if (vnode.type === 'a' && props.href?.startsWith('/')) props.href = prefix + props.href;
    next?.(vnode);
  };
  addEventListener('popstate', () => address.next(here()));
  addEventListener('click', event => {
    const href = event.target instanceof Element && event.target.closest('a:not([target])')?.getAttribute('href');
    const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!href || modified || !href.startsWith(`${prefix}/`) || href.startsWith(`${basePath}/api/`)) return;
    event.preventDefault();
    navigate(href.slice(prefix.length));
  });
}

/** The address as the browser has it at this moment, without the base path. */
export function here(): URL {
  if (isVerifier) return new URL(`file:///${location.hash.slice(2)}`);
  const url = new URL(location.href);
  if (`${url.pathname}/`.startsWith(`${basePath}/`)) url.pathname = url.pathname.slice(basePath.length);
  return url;
}

/** The game or the league that a page is about. */
export interface PageSubject {
  readonly game?: string;
  readonly league?: string;
  readonly week?: number | undefined;
  readonly team?: string | undefined;
}

export function subjectOf({ pathname, searchParams: query }: URL): PageSubject {
  const [, place, segment] = pathname.split('/');
  if (!segment) return {};
  let name = segment;
  try {
    name = decodeURIComponent(segment);
  } catch {
    // The page itself says that the address is garbled.
  }
  if (place === 'games') return { game: name };
  const week = query.has('week') ? Number(query.get('week')) : undefined;
  return place === 'leagues' ? { league: name, week, team: query.get('team') ?? undefined } : {};
}

export function gamePath(game: string, tab?: 'replay' | 'audit' | 'display'): string {
  return `/games/${encodeURIComponent(game)}${tab ? `/${tab}` : ''}`;
}

export type LeagueTab = 'schedule' | 'teams' | 'scores' | 'record' | 'audit' | 'links' | 'lanes' | 'display';

export function leaguePath(name: string, tab?: LeagueTab, query: object = {}): string {
  // A browser would take a name of dots for a folder. The server passes over the space.
  const segment = encodeURIComponent(/^\.*$/.test(name) ? ` ${name}` : name);
  return `/leagues/${segment}${tab ? `/${tab}` : ''}${searchOf(query)}`;
}

/** `at` is a revision or a time. */
export function momentPath(game: string, at: number | string): string {
  return gamePath(game, 'replay') + searchOf({ at });
}

/** Such as `?week=3`, from the fields that are given. */
export function searchOf(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Scorebook` : 'Scorebook';
  }, [title]);
}
