import { library, onUpdate } from 'virtual:farfield/actors'
import { startExample } from '../../shared/page'
import { startGame } from './start'

startExample(() => onUpdate(startGame(library, new URLSearchParams(location.search).get('layout') ?? 'keep')))
