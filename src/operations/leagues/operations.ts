export * from './actions.js';
export * from './proof.js';
export * from './queries.js';
