export * from './actions.js';
export * from './game-lines.js';
export * from './links.js';
export { moments } from './moments.js';
export * from './proof.js';
export * from './queries.js';
