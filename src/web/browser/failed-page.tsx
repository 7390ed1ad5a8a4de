import type { VNode } from 'preact';
import { Failed } from '../ui/states.js';
import { useTitle } from './navigation.js';

/** Stands in for a whole page. */
export function FailedPage({ title, error }: { readonly title: string; readonly error: unknown }): VNode {
  useTitle(title);
  return <Failed heading="h1" title={title} error={error} />;
}
