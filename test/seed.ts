import fc from 'fast-check';

// Every run plays the same cases, unless SCOREBOOK_TEST_SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.SCOREBOOK_TEST_SEED ?? 1) });
