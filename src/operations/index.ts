// Every method of a book. Whatever one of these files exports is in the library, the client, HTTP and the reference.
export * as grants from './access/grant-operations.js';
export * from './access/operations.js';
export * from './backups/operations.js';
export * from './feeds/operations.js';
export * from './files/operations.js';
export * from './games/operations.js';
export * from './hiding/operations.js';
export * as leagues from './leagues/operations.js';
export * from './leagues/weekly-sheet.js';
export * from './proof/operations.js';
export * from './series/operations.js';
export * from './tables/operations.js';
export * from './tables/projections.js';
