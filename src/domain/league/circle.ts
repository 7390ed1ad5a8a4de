/** How many weeks it takes for every team to meet every other. */
export function weeksInRound(teams: number): number {
  return teams - 1 + (teams % 2);
}

/**
 * One week of a round robin by the circle method: one place stays put while the others turn. With an odd number of teams
 * that place is the bye, so one of the matches has a single team.
 */
export function turnOfCircle<Team>(teams: readonly Team[], turn: number): Team[][] {
  const circle = weeksInRound(teams.length);
  const at = (place: number): number => (place + turn) % circle;
  return Array.from({ length: (circle + 1) / 2 }, (_, place) =>
    [at(place), place === 0 ? circle : at(circle - place)].flatMap(index => teams[index] ?? []),
  );
}

export function pairOfLanes(firstLane: number, index: number): string {
  const lane = firstLane + 2 * index;
  return `${lane}-${lane + 1}`;
}
