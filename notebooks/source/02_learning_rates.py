# %% [markdown] tags=["goals"]
r"""
# 02 · Learning rates

**How big may a step be, and what happens beyond that?** At rate 0.001 descent gained one digit
every 31 steps. A bigger rate should be quicker, and up to a point it is. That point can be
calculated exactly. Past it, the same one-line rule bounces, turns chaotic, and finally explodes.

This lesson takes about 45 minutes. By its end you can

- recognise a run that has converged, is cycling, is wandering or has diverged;
- derive the largest rate at which a minimum attracts, and test it;
- explain why the start, as well as the rate, decides where descent ends.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## Three rates from the right

We stay on the quartic of lesson 01, which the library has as `lab.quartic` and
`lab.quartic_gradient`. Its valleys are at $x = 1$ and $x = 4$, with a hill at 2.

**Predict.** We take 500 steps from $x = 5$, where the slope is 144, at the rates 0.001, 0.01 and
0.1. Where does the *first* step of each run land? Which run reaches 4 soonest?
"""

# %%
from_right = [lab.descend(lab.quartic_gradient, 5, rate, 500) for rate in [0.001, 0.01, 0.1]]

# %%
panels = lab.axes(3, height=3.2)
for ax, run in zip(panels, from_right, strict=True):
    lab.plots.run_on_curve(ax, run)
lab.show(
    panels,
    "Ten times the rate is quicker; a hundred times is a disaster",
    "From x = 5, rate 0.001 creeps to 4 and rate 0.01 hops there. Rate 0.1, on logarithmic axes of its own, leaps ever higher.",
)

# %%
print("x at rate 0.1:", ",  ".join(f"{x:.6g}" for x in from_right[2].path[:4]))

# %% [markdown]
r"""
At rate 0.1 the first step is 14.4 long. It clears both valleys and lands at −9.4, high on the
opposite wall. The wall is steeper there, so the next step is longer, and lands somewhere steeper
still. Three steps take $x$ past eight billion. The run has **diverged**.

Notice that the third panel has its own axes. On a scale that could hold it, the other two panels
would be flat lines, and you would learn nothing from any of them.

## Three rates from the left

Now start at $x = 0.1$, on the far side of the shallow valley.

### Exercise: where does it end?

The slope there is about −80. After 500 steps at rate 0.02, where is $x$? Return a letter in quotes, such as `"A"`.

- **A**: in the deep valley at 4
- **B**: in the shallow valley at 1
- **C**: on the hilltop at 2
- **D**: nowhere, because it blows up
"""


# %% tags=["exercise"]
def where_it_ends():
    # BEGIN SOLUTION
    # The first step lands at 1.7, short of the hilltop, and from there the way down is to the left.
    return "B"
    # END SOLUTION


lab.check(where_it_ends)

# %% [markdown] tags=["hints"]
r"""
Work out where the first step lands.

Is that to the left or to the right of the hilltop?
"""

# %%
from_left = [lab.descend(lab.quartic_gradient, 0.1, rate, 500) for rate in [0.001, 0.02, 0.03]]

# %%
panels = lab.axes(3, rows=2, height=5, height_ratios=[3, 2])
for above, below, run in zip(panels[:3], panels[3:], from_left, strict=True):
    lab.plots.run_on_curve(above, run)
    below.plot(run.path[:41], "o-", color="C1", lw=0.8, ms=3)
    below.set(xlabel="step", ylabel="x", ylim=(0, 4.5))
lab.show(
    panels,
    "Small rates stop in the nearer valley; a larger one escapes, and never settles",
    "From x = 0.1, rates 0.001 and 0.02 end at 1. Rate 0.03 jumps the hill, then bounces between the walls of the deep valley. Below: x in the first 40 steps.",
)

# %% [markdown]
r"""
Here are all six runs in one table. Its last column counts the steps that a converged run needed
to come within a millionth of its destination.
"""


# %%
def summary(run):
    row = {"start": run.path[0], "rate": run.rate, "outcome": run.outcome}
    if run.outcome != "diverged":
        row["last x"] = f"{run.final:.5f}"
    if run.outcome == "converged":
        row["steps needed"] = str(np.sum(abs(run.path - round(run.final)) >= 1e-6))
    return row


pd.DataFrame([summary(run) for run in from_right + from_left]).fillna("–")

# %% [markdown]
r"""
Two runs converged to the *wrong* valley, where $f = 28$, although $f = 1$ was on offer. This is the
**local-minimum trap**, and nothing in those runs gives it away. "Converged" means that descent has
nothing more to offer from here. It does not mean that you have the best answer.

The run at 0.03 did escape, by luck: its first step happened to clear the hill. Then it failed in
a new way, and is **cycling** between two points. It found the right valley and cannot get to the
bottom. Why not?

## The limit

Near a minimum $x^*$ the slope is almost a straight line through zero, and that line's steepness is
the second derivative, or **curvature**:

$$f'(x) \approx f''(x^*)\,(x - x^*).$$

Call the error $e_k = x_k - x^*$. Subtract $x^*$ from both sides of the update
$x_{k+1} = x_k - \eta f'(x_k)$, and put in the line above:

$$e_{k+1} \approx e_k - \eta f''(x^*)\, e_k = \big(1 - \eta f''(x^*)\big)\, e_k.$$

Each step multiplies the error by the same number. Everything depends on that number:

| Rate | Multiplier | What the error does |
|---|---|---|
| $\eta < 1/f''$ | between 0 and 1 | shrinks, from one side |
| $\eta = 1/f''$ | 0 | all but vanishes in one step |
| $1/f'' < \eta < 2/f''$ | between −1 and 0 | shrinks, changing sides at each step |
| $\eta > 2/f''$ | below −1 | changes sides and **grows** |

So a minimum attracts when

$$\eta < \frac{2}{f''(x^*)},$$

and repels when the rate is above that. The sharper the valley, the smaller the steps must be.

For our quartic, $f''(x) = 36x^2 - 168x + 168$, so $f''(4) = 72$. At rate 0.001 the multiplier is
$1 - 0.072 = 0.928$, the very fraction that we measured in lesson 01. And the limit is
$2/72 = 1/36 \approx 0.0278$. The rate 0.03 is just over it.

A derivation is a prediction, so let us test it. We start close to 4, with one rate for each row of
the table. Given a list of rates, `lab.descend` makes one run for each.
"""

# %%
rates = np.array([0.004, 1 / 72, 0.025, 0.03])
errors = lab.descend(lab.quartic_gradient, 4.001, rates, 12).path - 4
multipliers = {"predicted multiplier": 1 - 72 * rates, "measured multiplier": errors[1] / errors[0]}
pd.DataFrame(multipliers, index=pd.Index(rates.round(4), name="rate")).map("{:z.2f}".format)

# %%
panels = lab.axes(4, height=2.8, sharey=True)
for ax, rate, error in zip(panels, rates, errors.T, strict=True):
    ax.plot(1000 * error, "o-", lw=1, ms=4)
    ax.set(title=f"η = {rate:.3g}", xlabel="step")
panels[0].set(ylabel="error (thousandths)")
lab.show(
    panels,
    "The multiplier 1 − ηf″ predicts all four behaviours",
    "The error by step at four rates: it fades, vanishes at once, zigzags inwards, and zigzags outwards.",
)

# %% [markdown]
r"""
### Exercise: the other valley

Above what rate does the minimum at $x = 1$ stop attracting? Return a number or a fraction.
"""


# %% tags=["exercise"]
def left_valley_limit():
    # BEGIN SOLUTION
    # f″(1) = 36 − 168 + 168 = 36, half as sharp as the deep valley.
    return 2 / 36
    # END SOLUTION


lab.check(left_valley_limit)

# %% [markdown] tags=["hints"]
r"""
Put $x = 1$ into $f''(x) = 36x^2 - 168x + 168$.

The multiplier reaches −1 when the rate times the curvature is 2.
"""

# %% [markdown]
r"""
### Exercise: the limit of any valley

Now do it for any function, given only its `gradient` and the place of a `minimum`. The curvature
is the slope of the slope, so estimate it with a central difference of step `h`.
"""


# %% tags=["exercise"]
def rate_limit(gradient, minimum, h):
    # BEGIN SOLUTION
    curvature = (gradient(minimum + h) - gradient(minimum - h)) / (2 * h)
    return 2 / curvature
    # END SOLUTION


lab.check(rate_limit)

# %% [markdown] tags=["hints"]
r"""
Use the formula of your `derivative` from lesson 01, with `gradient` in the place of `f`.

That gives $f''$. The limit is 2 divided by it.
"""

# %% [markdown]
r"""
How sharp is the limit? Try 1% below it and 1% above it, in both valleys.
"""

# %%
for minimum in [4, 1]:
    limit = 2 / lab.quartic_curvature(minimum)
    runs = lab.descend(lab.quartic_gradient, minimum + 0.01, [0.99 * limit, 1.01 * limit], 3000)
    below, above = runs.outcome
    print(f"x = {minimum}: limit {limit:.4f}, just below it {below}, just above it {above}")

# %% [markdown]
r"""
## Why a cycle, and not an explosion?

Above the limit the error grows, yet the run at 0.03 did not blow up. Our straight-line
approximation holds only near the minimum. Further out, the left wall of this valley is gentler
than the approximation says, so the steps from there are shorter. The bouncing grows until two
steps exactly undo each other.

A **cobweb plot** shows this. One step is a function, $g(x) = x - \eta f'(x)$. Draw it, with the
diagonal $y = x$. From the current $x$, go vertically to the curve: that height is the next $x$. Go
across to the diagonal to turn the height into a position, and repeat. Where the curve crosses the
diagonal, $g(x) = x$ and the ground is flat. The slope of $g$ there is our multiplier.

**Predict.** What shape will the cobweb of a run that alternates between two points make?
"""

# %%
panels = lab.axes(3, height=3.4, sharey=True)
for ax, rate, start in zip(panels, [0.024, 0.03, 0.039], [4.35, 4.05, 4.05], strict=True):
    run = lab.descend(lab.quartic_gradient, start, rate, 30)
    lab.plots.cobweb(ax, lab.quartic_gradient, run, span=(2.8, 4.7))
lab.show(
    panels,
    "As the rate grows, a point becomes a cycle and the cycle becomes a tangle",
    "Three cobwebs. At 0.024 it spirals in to x = 4. At 0.03 it spirals out to a square. At 0.039 it never repeats.",
)

# %% [markdown]
r"""
The square is the 2-cycle. Two steps, $g(g(x))$, bring it back to where it was, so it has a multiplier
of its own: by the chain rule, the product of the slopes of $g$ at its two points. It attracts for the
same reason that a minimum does, because that number lies between −1 and 1.
"""

# %%
cycle = np.sort(from_left[2].path[-2:])
print(f"The cycle: {cycle[0]:.5f} and {cycle[1]:.5f}")
print(f"Its multiplier: {np.prod(1 - 0.03 * lab.quartic_curvature(cycle)):.3f}")

# %% [markdown]
r"""
## Every rate at once

Raise the rate further and the cycle's multiplier passes −1 in its turn. What then? We can simply
look. Run from 0.1 at 1200 different rates, and above each rate mark the places that its last 100
steps visit. A converged run leaves one mark and a 2-cycle leaves two. This is a **bifurcation
diagram**.

**Predict.** At which rate will the line at $x = 4$ split in two?
"""

# %%
runs = lab.descend(lab.quartic_gradient, 0.1, np.linspace(0.015, 0.06, 1200), 1000)

# %%
ax = lab.axes(height=4.2)
lab.plots.bifurcation(ax, runs, last=100)
lab.show(
    ax,
    "Each valley loses its hold exactly at its limit 2/f″",
    "Long-run x against rate. A line at 1 jumps to 4, forks at 1/36, forks again into a cloud, returns to 1, and forks at 1/18.",
)

# %%
for rate in [0.02, 0.025, 0.03, 0.035, 0.036, 0.038, 0.0406, 0.05, 0.058]:
    run = lab.descend(lab.quartic_gradient, 0.1, rate, 3000)
    detail = {"converged": f"at {run.final:.0f}", "cycling": f"with period {run.period}"}
    print(f"{rate:<7} {run.outcome}", detail.get(run.outcome, ""))

# %% [markdown]
r"""
Read the diagram from left to right.

- Up to 0.0237 the run stays in the shallow valley. Beyond that, its first step clears the hill.
- At $1/36$ the deep valley stops attracting, and a 2-cycle appears. That splits into a cycle of 4
  at 0.0344, then 8, then 16, each split coming sooner than the last.
- From 0.0362 most runs never repeat. They are **wandering**, and this is chaos in the mathematical
  sense: there is no randomness, yet a change in the last digit of the start soon changes the whole
  path. Narrow windows of order remain, such as the cycle of 3 near 0.0406.
- From 0.0454 the bounces are wide enough to fall back over the hill. The shallow valley has half
  the curvature, so it can still hold the run. A larger rate has *restored* convergence.
- Near 0.054 a few runs fly out before that valley can catch them. At $1/18$ it lets go too, and past
  0.0572 the first two steps already throw the run out for good.

One lesson here reaches far beyond quartics. A rate does more than set the speed: it decides which
minima are available at all. Large steps cannot rest in sharp valleys.

## Every start as well

The last thing to vary is the start. In this map each pixel is a whole run of 500 steps, coloured
by how it ended.

**Predict.** For very small rates, where is the border between the starts that end at 1 and those
that end at 4?
"""

# %%
starts, rates = np.linspace(0, 5.5, 300), np.linspace(0.0002, 0.07, 400)
fates = lab.outcome_map(lab.quartic_gradient, starts, rates, steps=500)

# %%
ax = lab.axes(height=4.2)
lab.plots.fate_map(ax, fates)
lab.show(
    ax,
    "The valley at 4 attracts only up to 1/36, and the one at 1 up to 1/18",
    "Outcomes over rate and start. Small rates divide at the hill, x = 2. Larger ones give bands of cycling, wandering and divergence.",
)

# %% [markdown]
r"""
At the far left the border is the hilltop. As the rate grows, starts high on the walls begin to
leap across it, and the highest leap out altogether. So $2/f''$ is a promise only about starts *near*
a minimum: from $x = 5.5$ a rate well below both limits can still diverge.

The white slivers are runs on which 500 steps give no verdict. At the left edge the steps are
tiny. Beside the dashed lines the multiplier is so near −1 that a run looks like a cycle for
hundreds of steps while it slowly closes in. The same happens wherever a cycle is about to split.

## Explore

The cross on the map marks the run on the left. Predict each of these, then try it.

1. From 0.1, find a rate that converges to the *deep* valley. How wide is that window?
2. Find a start to the right of 4 that ends in the *shallow* valley.
3. Set the rate to 0.0276, just under $1/36$. Is that a cycle?
"""

# %%
lab.explore_outcomes()

# %% [markdown]
r"""
From 0.1, only rates between 0.0237 and 0.0278 reach the bottom of the deep valley, and you could
not have known that without the map. Jumping hills with a large rate is a poor plan. And the run
at 0.0276 is no cycle: its multiplier is −0.987, so it is closing in, very slowly.

### Challenge: get out of the trap

A better plan is to keep the rate small and try several starts. Descend for `steps` steps from each
of `starts`, and return the final $x$ at which `f` is lowest.
"""


# %% tags=["exercise"]
def best_of_starts(f, gradient, starts, rate, steps):
    # BEGIN SOLUTION
    ends = []
    for x in starts:
        for _ in range(steps):
            x = x - rate * gradient(x)
        ends.append(x)
    # Compare the ends by their height, but return the place.
    return min(ends, key=f)
    # END SOLUTION


lab.check(best_of_starts)

# %% [markdown] tags=["hints"]
r"""
First collect the last point of each run in a list.

You want the point with the smallest `f(x)`. That is neither the smallest `x` nor the value of `f`.
"""

# %% [markdown]
r"""
## Your discussion

You are training a model, and all you can see is the value of $f$ after each step. How would that
curve look if the rate were far too small, a little too large, or far too large? What would you do
in each case? Which failure of this lesson would the curve not reveal?
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Near a minimum each step multiplies the error by $1 - \eta f''$. The quickest rate is $1/f''$ and
  the limit is $2/f''$.
- Above the limit a run may cycle, wander, move to a flatter valley or diverge.
- The limit is local. From a steep start, a smaller rate can still blow up.
- A converged run may be in a local minimum. Several starts are a better cure than a large rate.

**Next:** [03 · Checking gradients](03_checking_gradients.ipynb). So far we have trusted the slope. What if it has a bug?
"""
