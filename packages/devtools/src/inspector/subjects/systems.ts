import type { Scheduler } from '@farfield/scheduler'
import type { Context } from '../context'
import type { Chart, Subject } from '../subject'

const TIME: Chart = { title: 'Time per system', rank: 0, unit: 'ms a step', isStacked: true, per: 'step' }

export function watchSystems(scheduler: Scheduler<string>, { stops }: Context): Subject {
  const { isTimed } = scheduler
  scheduler.isTimed = true
  stops.push(() => Object.assign(scheduler, { isTimed }))
  return {
    name: 'systems',
    measure(plot) {
      for (const { name, timing } of scheduler.systems) plot(TIME, name, timing.total)
    },
  }
}
