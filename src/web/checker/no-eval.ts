import { z } from 'zod';

// The content security policy forbids making code from text, and Firefox reports even a try that zod catches.
z.config({ jitless: true });
