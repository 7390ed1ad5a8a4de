// Every method of a book. Whatever one of these files exports is in the library, the client, HTTP and the reference.
export * from './backups.js';
export * from './feeds.js';
export * from './files.js';
export * from './games.js';
export * as grants from './grants.js';
export * from './hiding.js';
export * as leagues from './leagues/index.js';
export * from './leagues/weekly-sheet.js';
export * from './projections.js';
export * from './proof.js';
export * from './series.js';
export * from './tables.js';
export * from './tokens.js';
