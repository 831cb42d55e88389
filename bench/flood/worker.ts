import { serveFlood } from 'fulgur/webgl';

serveFlood(self);
