interface TimerExtension {
  readonly TIME_ELAPSED_EXT: number
  readonly GPU_DISJOINT_EXT: number
}

/** Times frames on the GPU, one at a time, since each answer comes some frames later. */
export class Timer {
  private readonly extension: TimerExtension | null
  private query: WebGLQuery | null = null
  private isRunning = false

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.extension = gl.getExtension('EXT_disjoint_timer_query_webgl2')
  }

  /** Starts timing a frame if it can. Returns the milliseconds of an earlier one, if those have just come. */
  start(): number | null {
    const { gl, extension, query } = this
    if (!extension || this.isRunning || (query && !gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE))) return null
    const isSound = query && !gl.getParameter(extension.GPU_DISJOINT_EXT)
    const milliseconds = isSound ? gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6 : null
    this.query ??= gl.createQuery()
    gl.beginQuery(extension.TIME_ELAPSED_EXT, this.query)
    this.isRunning = true
    return milliseconds
  }

  stop(): void {
    if (this.isRunning && this.extension) this.gl.endQuery(this.extension.TIME_ELAPSED_EXT)
    this.isRunning = false
  }

  dispose(): void {
    this.stop()
    this.gl.deleteQuery(this.query)
  }
}
