import { render } from 'preact';
import { watchLinks } from './access/link-watch.js';
import { followSignIn } from './access/sign-in.js';
import { sendTaps } from './bowling/tap-sender.js';
import { App } from './shell/app.js';
import { acceptHandover } from './shell/handover.js';
import { followLinks } from './shell/navigation.js';
import { learnAccessMode } from './shell/server.js';
import { ignoreDoubleTaps } from './ui/double-taps.js';
import { isVerifier } from './verifier/inline-worker.js';
import { Verifier } from './verifier/verifier.js';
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
