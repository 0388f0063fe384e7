// A player's band may be in another region, far out of his sight. His order travels there as an effect.
import { defineEffect } from '@farfield/collective'
import { defineRule } from '@farfield/living'
import { type Atlas, Band } from '../kinds'
import { distanceOf } from '../land/land'
import { march } from '../rules/war'

export const sendWord = defineEffect(Band, 'send word', ({ Errand }, village) => {
  Errand.goal = village
})

export const defineHeeding = (atlas: Atlas) =>
  defineRule(Band, { name: 'heed', every: 2 }, (band) => {
    const { Errand } = band.kept
    if (!Errand.isPlayers || band.engaged > 0) return
    const end = band.destination ?? band.position
    if (distanceOf(end, atlas.land.siteOf(Errand.goal)) <= 1) return
    if (!march(atlas, band, Errand.goal)) Errand.goal = atlas.land.cellAt(end)
  })
