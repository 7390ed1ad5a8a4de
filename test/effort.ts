/** Scales a seeded test's number of rounds by SCOREBOOK_TEST_EFFORT, so that one test serves CI and a long soak. */
export const rounds = (quick: number) => quick * Number(process.env.SCOREBOOK_TEST_EFFORT ?? 1);
