// Written by `npm run reference` from the declarations in src/operations.
import type { Signature } from '../runtime/operation.js';
import type { ClientRoute } from './requests.js';

// prettier-ignore
export const methods: Readonly<Record<string, Signature & { readonly http?: ClientRoute }>> = {
  "access": {"kind":"action","args":[],"options":["game"],"http":{"route":"GET /api/access"}},
  "audit": {"kind":"action","args":["game"],"options":["claims","receipt","key"],"http":{"route":"POST /api/games/:game/audit","body":"options"}},
  "auditFile": {"kind":"action","args":["file"],"options":["claims","receipt","key","columns","dateOrder","encoding"],"http":{"route":"POST /api/audit","body":"file"}},
  "create": {"kind":"action","args":["command"],"options":["commandId"],"http":{"route":"POST /api/games","body":"command","takesCommandId":true}},
  "describeSheet": {"kind":"action","args":["file"],"options":["columns","dateOrder","encoding"],"http":{"route":"POST /api/sheet","body":"file"}},
  "evidence": {"kind":"download","args":["game"],"options":["after","signed"],"http":{"route":"GET /api/games/:game/evidence","givesFile":true}},
  "export": {"kind":"download","args":["game"],"options":["format","player","series"],"http":{"route":"GET /api/games/:game/history","givesFile":true}},
  "find": {"kind":"query","args":["start"],"options":[],"http":{"route":"GET /api/find","wrap":"game"}},
  "import": {"kind":"action","args":["file"],"options":["league","update","dryRun","columns","dateOrder","encoding","onProgress"],"http":{"route":"POST /api/import","body":"file"}},
  "importExamples": {"kind":"action","args":[],"options":[],"http":{"route":"POST /api/examples"}},
  "invitations": {"kind":"query","args":["game"],"options":[],"http":{"route":"GET /api/games/:game/invitations","wrap":"invitations"}},
  "league": {"kind":"query","args":["name"],"options":["week","team"],"http":{"route":"GET /api/leagues/:name"}},
  "leagues.amendments": {"kind":"query","args":["name"],"options":[],"http":{"route":"GET /api/leagues/:name/amendments","wrap":"amendments"}},
  "leagues.audit": {"kind":"action","args":["name"],"options":["receipt","key"],"http":{"route":"POST /api/leagues/:name/audit","body":"options"}},
  "leagues.bowler": {"kind":"query","args":["name","bowler"],"options":[],"http":{"route":"GET /api/leagues/:name/bowler"}},
  "leagues.changes": {"kind":"query","args":["name","amendment"],"options":[],"http":{"route":"GET /api/leagues/:name/changes","fields":{"amendment":["stream","revision"]},"wrap":"changes"}},
  "leagues.correct": {"kind":"action","args":["name","game","command"],"options":["commandId","dryRun"],"http":{"route":"POST /api/leagues/:name/games/:game/commands","body":"command","takesCommandId":true}},
  "leagues.evidence": {"kind":"download","args":["name"],"options":[],"http":{"route":"GET /api/leagues/:name/evidence","givesFile":true}},
  "leagues.export": {"kind":"download","args":["name"],"options":["format"],"http":{"route":"GET /api/leagues/:name/history","givesFile":true}},
  "leagues.games": {"kind":"query","args":["name"],"options":[],"http":{"route":"GET /api/leagues/:name/games","wrap":"games"}},
  "leagues.import": {"kind":"action","args":["name","file"],"options":["update","dryRun","columns","dateOrder","encoding","onProgress"],"http":{"route":"POST /api/leagues/:name/import","body":"file"}},
  "leagues.leagueOf": {"kind":"query","args":["game"],"options":[],"http":{"route":"GET /api/games/:game/league","wrap":"league"}},
  "leagues.lineUps": {"kind":"query","args":["name","week"],"options":[],"http":{"route":"GET /api/leagues/:name/line-ups"}},
  "leagues.list": {"kind":"query","args":[],"options":[],"http":{"route":"GET /api/leagues","wrap":"leagues"}},
  "leagues.match": {"kind":"query","args":["name","team"],"options":["week"],"http":{"route":"GET /api/leagues/:name/match"}},
  "leagues.openLanes": {"kind":"action","args":["name","lanes"],"options":[],"http":{"route":"POST /api/leagues/:name/lanes","body":"lanes"}},
  "leagues.protests": {"kind":"query","args":["name"],"options":[],"http":{"route":"GET /api/leagues/:name/protests","wrap":"protests"}},
  "leagues.recap": {"kind":"action","args":["name","recap"],"options":["commandId","dryRun"],"http":{"route":"POST /api/leagues/:name/recaps","body":"recap","takesCommandId":true}},
  "leagues.receipt": {"kind":"action","args":["name"],"options":[],"http":{"route":"GET /api/leagues/:name/receipt"}},
  "leagues.record": {"kind":"query","args":["name"],"options":[],"http":{"route":"GET /api/leagues/:name/record"}},
  "leagues.send": {"kind":"action","args":["name","command"],"options":["commandId","dryRun"],"http":{"route":"POST /api/leagues/:name/commands","body":"command","takesCommandId":true}},
  "leagues.start": {"kind":"action","args":["settings"],"options":["commandId"],"http":{"route":"POST /api/leagues","body":"settings","takesCommandId":true}},
  "leagues.take": {"kind":"action","args":["name","which"],"options":["commandId","dryRun"],"http":{"route":"POST /api/leagues/:name/games","body":"which","takesCommandId":true}},
  "leagues.token": {"kind":"action","args":["name"],"options":["week","team","game"],"http":{"route":"GET /api/leagues/:name/token","wrap":"token"}},
  "list": {"kind":"query","args":[],"options":["kind","status","league","name","from","to","place","ended","search","disputed","limit","after"]},
  "log": {"kind":"query","args":["game"],"options":["after"],"http":{"route":"GET /api/games/:game/log","wrap":"events"}},
  "next": {"kind":"action","args":["game"],"options":[],"http":{"route":"POST /api/games/:game/next"}},
  "publicKey": {"kind":"action","args":[],"options":[],"http":{"route":"GET /api/key","wrap":"key"}},
  "receipt": {"kind":"query","args":["game"],"options":[],"http":{"route":"GET /api/games/:game/receipt"}},
  "send": {"kind":"action","args":["game","command"],"options":["commandId","expectedRevision"],"http":{"route":"POST /api/games/:game/commands","body":"command","takesCommandId":true}},
  "series": {"kind":"query","args":["game"],"options":[],"http":{"route":"GET /api/games/:game/series"}},
  "seriesEvidence": {"kind":"download","args":["game"],"options":[],"http":{"route":"GET /api/games/:game/series/evidence","givesFile":true}},
  "seriesReceipt": {"kind":"action","args":["game"],"options":[],"http":{"route":"GET /api/games/:game/series/receipt"}},
  "standings": {"kind":"query","args":[],"options":["league","name","from","to","basis","percentage","limit","offset"],"http":{"route":"GET /api/standings"}},
  "view": {"kind":"query","args":["game"],"options":["at"],"http":{"route":"GET /api/games/:game"}},
};

// prettier-ignore
export const otherRoutes = {
  "health": {"route":"GET /healthz"},
  "pageOfGames": {"route":"GET /api/games"},
  "unpack": {"route":"POST /api/unpack","body":"file","givesFile":true},
} satisfies Record<string, ClientRoute>;
