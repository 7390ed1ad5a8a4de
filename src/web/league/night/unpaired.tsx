import type { VNode } from 'preact';
import { leaguePath } from '../../browser/navigation.js';
import { Blank } from '../../ui/states.js';
import { useLeague } from '../league.js';

export function Unpaired(): VNode {
  const { name, table } = useLeague();
  const hasTeams = table.teams.length > 0;
  return (
    <Blank icon="pin" title={`Week ${table.week} has no matches`}>
      <a class="button primary" href={leaguePath(name, hasTeams ? 'schedule' : 'teams')}>
        {hasTeams ? 'Pair the teams' : 'Enter the teams'}
      </a>
    </Blank>
  );
}
