import { useState } from 'preact/hooks'
import { Button, Field, Problem, refusalOf } from '../../shared/widgets'
import type { Knob, Subject } from '../subject'

/** A slider scales the game's own values by up to this many doublings, either way. */
const DOUBLINGS = 3

/** By a knob's owner and label, the values that the game had before any tuning. */
const originals = new WeakMap<object, Map<string, number[]>>()

function originalOf({ owner, label, get }: Knob): number[] {
  const own = originals.get(owner) ?? new Map<string, number[]>()
  const original = own.get(label) ?? get()
  originals.set(owner, own.set(label, original))
  return original
}

function Row({ knob, values, onTune }: { knob: Knob; values: number[]; onTune(): void }) {
  const [problem, setProblem] = useState('')
  /** Where the slider is being held, which rounding the values mustn't move. */
  const [held, hold] = useState<number | null>(null)
  const { label, names, isWhole } = knob
  const original = originalOf(knob)
  const lead = original.findIndex(Boolean)
  const isChanged = String(values) !== String(original)

  function set(next: number[]): string {
    const refusal = refusalOf(() => knob.set(next))
    setProblem(refusal)
    onTune()
    return refusal
  }

  function scale(doublings: number): void {
    const round = (value: number): number => (isWhole ? Math.round(value) : Number(value.toPrecision(3)))
    hold(doublings)
    set(doublings === 0 ? original : original.map((value) => round(value * 2 ** doublings)))
  }

  return (
    <div class={isChanged ? 'knob changed' : 'knob'} onKeyDownCapture={({ key }) => key === 'Escape' && setProblem('')}>
      <span>{label}</span>
      <div class="row">
        <input
          type="range"
          aria-label={label}
          min={-DOUBLINGS}
          max={DOUBLINGS}
          step={0.05}
          value={held ?? Math.min(Math.max(Math.log2(values[lead] / original[lead]) || 0, -DOUBLINGS), DOUBLINGS)}
          disabled={lead < 0}
          onInput={(event) => scale(event.currentTarget.valueAsNumber)}
          onBlur={() => hold(null)}
        />
        {names.map((name, i) => (
          <Field
            key={name}
            type="number"
            label={`${label}: ${name}`}
            value={String(Number(values[i].toPrecision(isWhole ? 16 : 6)))}
            commit={(text) => set(knob.get().with(i, Number.parseFloat(text)))}
          />
        ))}
        <Button
          class="quiet"
          label={`Reset ${label}`}
          disabled={!isChanged}
          onClick={() => {
            hold(null)
            set(original)
          }}
        >
          ↺
        </Button>
      </div>
      <Problem text={problem || (knob.warning ?? '')} />
    </div>
  )
}

export const tuningOf = (subjects: readonly Subject[], onTune: () => void) => (
  <>
    {subjects.map(({ name, knobs, caveat }) => (
      <section key={name}>
        <h2>{name}</h2>
        <p class="dim">{caveat?.()}</p>
        {knobs?.().map((knob) => (
          <Row key={knob.label} knob={knob} values={knob.get()} onTune={onTune} />
        ))}
      </section>
    ))}
    <section class="dim">
      A pair is a band: enter, then exit. Changes apply from the next step. Those to a population go into its saves.
    </section>
  </>
)
