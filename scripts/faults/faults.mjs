/**
 * @typedef {object} Fault
 * @property {string} name
 * @property {string} file In `packages/`.
 * @property {string} sound Text that is in that file once.
 * @property {string} broken What takes its place.
 * @property {string} [orReports] What a region says if it notices the fault before a law is broken.
 * @property {string[]} caughtBy The examples whose law tests must each fail, or `online` or `living` for the kit's own games.
 */

/** @type {Record<string, string>} */
const KITS_OWN = { online: 'convergence', living: 'living-games' }

/** @type {(catcher: string) => string} */
export const testOf = (catcher) =>
  catcher in KITS_OWN ? `packages/testing/test/${KITS_OWN[catcher]}.test.js` : `examples/${catcher}/test/laws.test.js`

/** @type {Fault[]} */
export const faults = [
  {
    name: 'ladders have no hysteresis',
    file: 'lod/src/ladder.ts',
    sound: 'band = 0.1',
    broken: 'band = 0',
    caughtBy: ['base-defender', 'bazaar'],
  },
  {
    name: 'leaves fold at the pixels that they unfold at',
    file: 'collective/src/observer/rules.ts',
    sound: 'pixels > (probe.isHeld ? edges.exit : edges.enter)',
    broken: 'pixels > edges.enter',
    caughtBy: ['base-defender', 'bazaar'],
  },
  {
    name: 'a population ignores its exit threshold',
    file: 'collective/src/observer/tuning.ts',
    sound: '    enter,\n    exit,\n',
    broken: 'enter, exit: enter,',
    caughtBy: ['base-defender'],
  },
  {
    name: 'the budget is one too large',
    file: 'collective/src/systems.ts',
    sound: `checkBudget("A population's", settings.budget)`,
    broken: 'settings.budget + 1',
    caughtBy: ['base-defender', 'bazaar', 'endless-city'],
  },
  {
    name: 'the budget goes to the least significant',
    file: 'collective/src/observer/shortlist.ts',
    sound: ': ranks[a] < ranks[b]',
    broken: ': ranks[a] > ranks[b]',
    caughtBy: ['base-defender'],
  },
  {
    name: 'the field of view is 5% too narrow',
    file: 'collective/src/queries/view-walker.ts',
    sound: 'writeFrustum(view, this.planes)',
    broken: 'writeFrustum({ ...view, fieldOfView: 0.95 * view.fieldOfView }, this.planes)',
    caughtBy: ['base-defender'],
  },
  {
    name: 'the dead return after paging',
    file: 'collective/src/paging/load.ts',
    sound: 'return !present || record.fate !== ELSEWHERE',
    broken: 'return record.fate !== 1 && (!present || record.fate !== ELSEWHERE)',
    caughtBy: ['endless-city'],
  },
  {
    name: 'a retirement is not counted',
    file: 'collective/src/changes/fates.ts',
    sound: 'ledger.retired++',
    broken: 'void 0',
    caughtBy: ['endless-city'],
  },
  {
    name: 'a leaf folds without catching up',
    file: 'collective/src/live/follow.ts',
    sound: '    this.catchUp?.(entity)\n    if (member.entity === entity) this.ticker?.catchUp(entity)\n',
    broken: '',
    caughtBy: ['base-defender'],
  },
  {
    name: 'an effect misses a leaf that is not live',
    file: 'collective/src/changes/effects.ts',
    sound: 'let isDead = false',
    broken: 'let isDead = false; if (member.entity === 0) return',
    caughtBy: ['base-defender', 'bazaar', 'endless-city'],
  },
  {
    name: 'a member who was moved in view stays stored',
    file: 'living/src/create-living.ts',
    sound: 'if (standIns.passing.size > 0) standIns.settle()',
    broken: '',
    // Frontier's caravans too seldom set out in view.
    caughtBy: ['living'],
  },
  {
    name: 'a member who is moved becomes someone else',
    file: 'living/src/members/turnover.ts',
    sound: 'this.seating.seat(to, toRow, count, birth, seats)',
    broken: 'this.seating.seat(to, toRow, count, OWN, seats)',
    caughtBy: ['frontier'],
  },
  {
    name: 'parties meet only at nine tenths of their range',
    file: 'living/src/motion/contacts.ts',
    sound: 'meetsAt(within, now)',
    broken: 'meetsAt(0.9 * within, now)',
    caughtBy: ['frontier'],
  },
  {
    name: 'a letter that comes twice is opened twice',
    file: 'net/src/region/mail.ts',
    sound: 'if (number <= box.opened) box.isReceiptOwed = true',
    broken:
      'if (number === box.opened) box.inbox.set(box.opened--, readLetter(bytes))\n else if (number < box.opened) box.isReceiptOwed = true',
    caughtBy: ['online'],
  },
  {
    name: 'a letter is sent before its commit',
    file: 'net/src/region/mail.ts',
    sound: 'Math.min(box.committed, box.acknowledged + WINDOW)',
    broken: 'box.written',
    orReports: 'has had letters that this one never wrote',
    caughtBy: ['online'],
  },
  {
    name: 'a letter is acknowledged before its commit',
    file: 'net/src/region/mail.ts',
    sound: 'receipt: box.receipt, isOwed',
    broken: 'receipt: box.opened, isOwed',
    caughtBy: ['online'],
  },
  {
    name: 'a baseline leaves out the dead',
    file: 'net/src/feed/feed.ts',
    sound: 'return scope.showsSlot(item) ? ABSENT : NOTHING',
    broken: 'return watch?.told === WHOLE ? ABSENT : NOTHING',
    caughtBy: ['online'],
  },
  {
    name: 'secrets are sent to everyone',
    file: 'net/src/feed/feed.ts',
    sound: '!this.scope.knowsSecrets(item)',
    broken: 'false',
    caughtBy: ['online'],
  },
  {
    name: 'a feed sees through walls',
    file: 'collective/src/sharing/sight.ts',
    sound: 'return probe.isWanted',
    broken: 'return true',
    caughtBy: ['online'],
  },
  {
    name: 'an effect for a ghost is dropped',
    file: 'net/src/region/open-region.ts',
    sound: 'router.sendEffect(letter)',
    broken: 'letter',
    caughtBy: ['online'],
  },
  {
    name: 'a region keeps what it has handed over',
    file: 'net/src/region/hand-over.ts',
    sound: 'for (const thing of apart) chart.leaveTrail(thing,',
    broken: 'for (const thing of apart) if (accounts.length > 0) chart.leaveTrail(thing,',
    caughtBy: ['online'],
  },
]
