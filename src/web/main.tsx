import { render } from 'preact';
import { watchLinks } from './access/link-watch.js';
import { followSignIn } from './access/sign-in.js';
import { App } from './app/app.js';
import { Verifier } from './app/verifier.js';
import { sendTaps } from './bowling/tap-sender.js';
import { acceptHandover } from './browser/handover.js';
import { isVerifier } from './browser/inline-worker.js';
import { followLinks } from './browser/navigation.js';
import { learnAccessMode } from './browser/server.js';
import { ignoreDoubleTaps } from './ui/double-taps.js';
import '@fontsource-variable/archivo/wdth.css';
import './styles/index.css';

followLinks();
ignoreDoubleTaps();
if (isVerifier) {
  render(<Verifier />, document.body);
} else {
  learnAccessMode(followSignIn);
  acceptHandover();
  addEventListener('hashchange', acceptHandover);
  sendTaps();
  watchLinks();
  render(<App />, document.body);
}
