import { useEffect } from 'preact/hooks';
import { BehaviorSubject } from 'rxjs';

export const address = new BehaviorSubject(new URL(location.href));

export function navigate(to: string): void {
  history.pushState(null, '', to);
  address.next(new URL(location.href));
  scrollTo(0, 0);
}

/** Changes the address without making a step in the browser's history. */
export function amendAddress(to: string): void {
  history.replaceState(null, '', to);
  address.next(new URL(location.href));
}

/** Makes plain links to other pages of the app work without a reload. */
export function followLinks(): void {
  addEventListener('popstate', () => address.next(new URL(location.href)));
  addEventListener('click', event => {
    const href = event.target instanceof Element && event.target.closest('a:not([target])')?.getAttribute('href');
    const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!href || modified || !href.startsWith('/') || href.startsWith('/api/')) return;
    event.preventDefault();
    navigate(href);
  });
}

export function gamePath(game: string, tab?: 'replay' | 'audit' | 'display'): string {
  return `/games/${encodeURIComponent(game)}${tab ? `/${tab}` : ''}`;
}

export function momentPath(game: string, revision: number): string {
  return `${gamePath(game, 'replay')}?at=${revision}`;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Scorebook` : 'Scorebook';
  }, [title]);
}
