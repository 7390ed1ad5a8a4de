import type { VNode } from 'preact';

/** How far long work has come, as a share from 0 to 1. At 0 the bar only shows that there is work. */
export function Progress({ label, share }: { readonly label: string; readonly share: number }): VNode {
  return (
    <label class="progress quiet small">
      {label}
      {share > 0 && ` ${Math.floor(share * 100)}%`}
      {share > 0 ? <progress key="known" value={share} /> : <progress key="unknown" />}
    </label>
  );
}
