// @farfield/scheduler changes only the logic, so this draws as stage 2 does.
import { createRatedGame } from '../sim/rated'
import type { CreateStage } from './stage'
import { showWithLevels } from './stage-2-levels'

export const createRatedStage: CreateStage = (scene, options) => showWithLevels(scene, createRatedGame(options))
