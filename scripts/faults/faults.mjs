/**
 * @typedef {object} Fault
 * @property {string} name
 * @property {string} file In `packages/`.
 * @property {string} sound Text that is in that file once.
 * @property {string} broken What takes its place.
 * @property {string[]} caughtBy The examples whose law tests must each fail.
 */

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
    caughtBy: ['frontier'],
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
]
