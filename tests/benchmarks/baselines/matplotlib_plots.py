"""The three plots and the readout in matplotlib. Artists are made once and given new data."""


class Plots:
    def __init__(self, figure, problem):
        self.figure, self.problem, self.step = figure, problem, 0
        # Fixed margins, because a layout engine would run again on every frame.
        grid = figure.add_gridspec(1, 3, left=0.06, right=0.98, bottom=0.16, top=0.94, wspace=0.3)
        self.fit = figure.add_subplot(grid[0], title="Fit", xlabel="x1", ylabel="y")
        self.cost = figure.add_subplot(grid[1], projection="3d", computed_zorder=False)
        self.cost.set(title="Cost", xlabel="θ₀", ylabel="θ₁", zlabel="J")
        history = figure.add_subplot(grid[2], title="J per iteration", xlabel="step", ylabel="J")

        (self.points,) = self.fit.plot(problem.x, problem.y, "o", markersize=4)
        (self.line,) = self.fit.plot([], [], "C1")
        self.fit.set_ylim(bottom=0)
        self.surface = self.cost.plot_surface(*problem.surface, cmap="Blues_r")
        (self.path,) = self.cost.plot([], [], [], "C1-o", markevery=[-1], zorder=3)
        (self.curve,) = history.plot([], [], "C1-o", markevery=[-1])
        history.set(xlim=(0, problem.steps), ylim=(0, 1.05 * problem.costs[0]))
        self.readout = figure.text(0.06, 0.03, "", size=12)
        self.moving = self.line, self.path, self.curve, self.readout
        self.show_step(0)

    def show_step(self, step):
        problem, self.step = self.problem, step
        costs = problem.costs[: step + 1]
        self.line.set_data(*problem.line(step))
        self.path.set_data_3d(*problem.thetas[: step + 1].T, costs)
        self.curve.set_data(range(step + 1), costs)
        self.readout.set_text(problem.readout(step))

    def move_point(self, row, x, y):
        problem = self.problem
        problem.x[row], problem.y[row] = x, y
        problem.run()
        problem.survey()
        self.points.set_data(problem.x, problem.y)
        self.surface.remove()
        self.surface = self.cost.plot_surface(*problem.surface, cmap="Blues_r")
        self.show_step(problem.steps)

    def set_alpha(self, alpha):
        self.problem.alpha = alpha
        self.problem.run()
        self.show_step(self.problem.steps)
