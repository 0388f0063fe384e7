import { type MeshChain, type Rotation, setRotation } from '@farfield/base'
import {
  addRow,
  columnsOf,
  createTable,
  Orientation,
  Position,
  Renderable,
  resizeTable,
  Scale,
  type Table,
} from '@farfield/soa'
import type { DrawMaterial, Renderer } from '@farfield/webgl2'

/** Copies of one mesh that are placed by hand. Those past the capacity are left out. */
export class Batch {
  private readonly table: Table
  private readonly instances
  private readonly rotation = { qx: 0, qy: 0, qz: 0, qw: 1 }
  private row = 0

  constructor(
    private readonly chain: MeshChain,
    capacity: number,
    private readonly material?: DrawMaterial,
  ) {
    const table = createTable([Position, Orientation, Scale, Renderable], { capacity })
    this.table = table
    this.instances = {
      position: columnsOf(table, Position),
      orientation: columnsOf(table, Orientation),
      scale: columnsOf(table, Scale).value,
      color: columnsOf(table, Renderable).color,
    }
  }

  add(x: number, y: number, z: number, scale = 1, color = 0xffffff): this {
    const { instances, table } = this
    this.row = table.count < table.capacity ? addRow(table) : table.capacity
    instances.position.x[this.row] = x
    instances.position.y[this.row] = y
    instances.position.z[this.row] = z
    instances.scale[this.row] = scale
    instances.color[this.row] = color
    return this
  }

  /** Turns the copy that was added last. */
  turn(yaw: number, pitch = 0, roll = 0): void {
    setRotation(this.rotation, yaw, pitch, roll)
    this.orient(this.rotation)
  }

  orient({ qx, qy, qz, qw }: Rotation): void {
    const { orientation } = this.instances
    orientation.x[this.row] = qx
    orientation.y[this.row] = qy
    orientation.z[this.row] = qz
    orientation.w[this.row] = qw
  }

  draw(renderer: Renderer): void {
    renderer.draw(this.chain, this.instances, this.table, this.material)
  }

  /** Draws the copies and forgets them. */
  flush(renderer: Renderer): void {
    this.draw(renderer)
    this.clear()
  }

  clear(): void {
    resizeTable(this.table, 0)
  }
}
