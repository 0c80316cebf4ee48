# %% [markdown] tags=["goals"]
r"""
# 08 · Batches, schedules and Adam

**Which of the famous improvements help, and when?** Real training code is full of options: a batch
size, a schedule, an optimiser with a name. Each is a small change to the loop that you already know,
made to cure one ailment that you have already seen. We will try them one at a time, and insist on
a fair race.

This lesson takes about 45 minutes. By its end you can

- compare batch sizes at equal cost, and predict how the noise depends on the rate and the batch;
- remove that noise with a decaying rate;
- write a line search and Adam, and judge a claim that one method beats another.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
We return to the 354 Boston training rows. This lesson is about *finding* the minimum, not about how
well it predicts, so our yardstick is the **excess cost**: how far $J$ is above its lowest possible value.
"""

# %%
X, _, y, _ = lab.boston_split()
best = lab.least_squares(X, y)


def excess(theta):
    return lab.cost(theta, X, y) - lab.cost(best, X, y)


# %% [markdown]
r"""
## Between one row and all of them

Plain descent averages the votes of all $m$ rows, and SGD takes one. In between, we can average a
**mini-batch** of $B$ rows:

$$\theta \leftarrow \theta - \eta\, \frac{1}{B} \sum_{i \in \text{batch}} (x_i \cdot \theta - y_i)\, x_i.$$

### Exercise: an epoch of mini-batches

Cut `order` into consecutive slices of `batch_size` rows, and make one update for each, with the mean
gradient of its rows. The last slice may be shorter, and still counts. Return the new weights.
"""


# %% tags=["exercise"]
def minibatch_epoch(theta, X, y, rate, order, batch_size):
    # BEGIN SOLUTION
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        theta = theta - rate * X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)
    return theta
    # END SOLUTION


lab.check(minibatch_epoch)

# %% [markdown] tags=["hints"]
r"""
`range(0, len(order), batch_size)` gives the place where each slice begins.

Use the gradient of lesson 04 on `X[rows]` and `y[rows]`. Divide by the number of rows that this slice
really has.
"""

# %% [markdown]
r"""
To compare batch sizes, counting *steps* would be unfair, since a full-batch step reads 354 times as many
rows as an SGD step. We count epochs, each of which reads every row once. Using one rate for all would be
unfair too, so each batch size gets the rate that suits it best, for the budget in question.

**Predict.** Which batch size is ahead after 5 epochs? And after 500?
"""

# %%
rates, batches = 2.0 ** np.arange(-10, 1), [1, 59, 354]
curves = {
    B: excess(lab.sgd(X, y, rates, 500, range(4), batch_size=B)).mean(axis=0) for B in batches
}


def tuned(batch, budget):
    # Judge by the last fifth of the run, so that one lucky epoch cannot pick the rate.
    scores = curves[batch][:, budget - budget // 5 : budget + 1].mean(axis=1)
    winner = np.nanargmin(scores)
    return rates[winner], curves[batch][winner, : budget + 1], scores[winner]


# %%
ends = {f"B = {B}": [tuned(B, budget)[2] for budget in [5, 50, 500]] for B in batches}
pd.DataFrame(ends, index=pd.Index([5, 50, 500], name="epochs")).map("{:.2g}".format)

# %%
panels = lab.axes(2, sharey=True)
for ax, budget in zip(panels, [5, 500], strict=True):
    for batch, style in zip(batches, ["-", "--", ":"], strict=True):
        rate, curve, _ = tuned(batch, budget)
        ax.semilogy(curve, style, lw=1.3, label=f"B = {batch}, η = {rate:.2g}")
    ax.set(xlabel="epoch")
    ax.legend()
panels[0].set(ylabel="excess cost (million $²)")
lab.show(
    panels,
    "At a fixed rate, small batches win a short race and the full batch a long one",
    "Excess cost by epoch, each batch size at its best rate. Over 5 epochs single rows are far ahead. Over 500 the full batch passes the others.",
)

# %% [markdown]
r"""
Early on, any row knows the way, and 354 rough steps beat one perfect step. Late on, the noise is all that
is left, and only the full batch has none. With a huge data set you can afford just a few epochs, so you
live in the left panel. There is a practical reason for mini-batches too: a computer handles a few dozen
rows at once in little more time than it takes for one.

## The noise floor

At a fixed rate, SGD's cost stops falling at a level called the **noise floor**. We can estimate it. Take one
eigenvector, with curvature $\lambda$, and write a batch's gradient as the true one plus a random part $\xi$. The
error along that direction then obeys

$$c_{k+1} = (1 - \eta\lambda)\, c_k - \eta\, \xi_k.$$

Each step shrinks the error and gives it a fresh kick. Two facts about variance are all that we need:
multiplying a quantity by $a$ multiplies its variance by $a^2$, and independent variances add. So if one row's vote has variance $s^2$, the mean of $B$
independent votes has variance $s^2/B$. The cloud stops changing size when the shrinking just balances the
kicks, so its variance $V$ satisfies

$$V = (1 - \eta\lambda)^2\, V + \frac{\eta^2 s^2}{B}, \qquad \text{and for small } \eta\lambda, \quad V \approx \frac{\eta\, s^2}{2\lambda B}.$$

This direction adds $\lambda V/2$ to the cost. Sum over the directions, with $S^2$ for the total of their $s^2$:

$$\text{floor} \approx \frac{\eta}{B} \cdot \frac{S^2}{4}.$$

### Exercise: trade rate for batch

Batches of 4 at rate 0.02 give a certain floor. At what rate do batches of 16 give about the same one?
"""


# %% tags=["exercise"]
def rate_for_bigger_batch():
    # BEGIN SOLUTION
    # The floor depends on η / B, so four times the batch allows four times the rate.
    return 0.08
    # END SOLUTION


lab.check(rate_for_bigger_batch)

# %% [markdown] tags=["hints"]
r"""
The rate and the batch size appear in the formula only as a ratio.

Keep that ratio at $0.02/4$.
"""

# %% [markdown]
r"""
Now test it. We let runs settle for 700 epochs, and average their excess cost over the next 300.
"""

# %%
ratios = np.array([0.002, 0.004, 0.008, 0.016, 0.032, 0.064])
floors = {}
for batch in [1, 2, 6]:
    weights = lab.sgd(X, y, ratios * batch, epochs=1000, seeds=[0], batch_size=batch)
    floors[batch] = excess(weights[0, :, 700:]).mean(axis=1)

# %%
votes = (X @ best - y)[:, None] * X
estimate = ratios * votes.var(axis=0).sum() / 4
measured = {f"B = {batch}": floor for batch, floor in floors.items()}
pd.DataFrame({**measured, "our estimate": estimate}, index=pd.Index(ratios, name="η / B")).round(3)

# %%
left, right = lab.axes(2, sharey=True)
for (batch, floor), marker in zip(floors.items(), "os^", strict=True):
    left.loglog(ratios * batch, floor, marker + "-", label=f"B = {batch}")
    right.loglog(ratios, floor, marker + "-")
right.loglog(ratios, estimate, "--", color="black", lw=1, label="our estimate")
left.set(xlabel="learning rate η", ylabel="noise floor (million $²)")
right.set(xlabel="η / B")
right.set_xticks(ratios, ratios)
right.minorticks_off()
left.legend()
right.legend()
lab.show(
    left,
    "The noise floor depends on the rate divided by the batch size",
    "Left: three separate curves of floor against rate. Right: against rate over batch size they coincide, and dip below the estimate at small rates.",
)

# %% [markdown]
r"""
The three curves fall on one, and at the larger rates our estimate is close. At small rates the real floor is
*lower* than we said. We assumed that the kicks are independent, but with reshuffling they are not: each row
votes exactly once in an epoch, and at the minimum the votes add up to zero. When the steps are small, an
epoch's kicks nearly cancel. That is a good reason to reshuffle, and not to draw rows at random.

Our batch sizes all divide 354. With batches of 16, each epoch would end on a batch of just 2 rows, and so
with one very noisy step. You can see its effect in the explorer below.

## Lower the rate as you go

A high rate arrives quickly, and a low rate has a low floor. So begin high and end low. This is a **schedule**,
and a classic one gives epoch $t$ the rate

$$\eta_t = \frac{\eta_0}{1 + t/\tau},$$

which has halved after $\tau$ epochs. It falls towards zero, so the floor does too. Yet it falls slowly enough
that the rates add up to infinity, so the run can still travel any distance. A rate that halved at *every*
epoch would have a finite sum, and could freeze before it arrived.

**Predict.** Can one decaying run keep up with the high rate at first, and still beat the low rate in the end?
"""

# %%
fast, slow = excess(lab.sgd(X, y, [0.1, 0.01], 200, range(8))).mean(axis=0)
decaying = excess(lab.sgd(X, y, [0.1], 200, range(8), half_life=2)).mean(axis=0)[0]
ends = [curve[-20:].mean() for curve in (fast, slow, decaying)]
print(f"Last 20 epochs: {ends[0]:.2g} at 0.1, {ends[1]:.2g} at 0.01, {ends[2]:.2g} decaying")

# %%
ax = lab.axes()
ax.semilogy(fast, ":", label="η = 0.1")
ax.semilogy(slow, "--", label="η = 0.01")
ax.semilogy(decaying, label="decaying from 0.1, τ = 2")
ax.set(xlabel="epoch", ylabel="excess cost (million $²)")
ax.legend()
lab.show(
    ax,
    "A decaying rate starts fast, and has no floor",
    "Excess cost by epoch, averaged over 8 seeds. Two fixed rates level off, the higher one sooner and higher. The decaying rate keeps falling.",
)

# %% [markdown]
r"""
## Explore

Predict each of these, then try it.

1. Set the batch size to 6, then 16, then 59. Which ends highest? Has it reached its floor?
2. Go back to batches of 6. The decay slider is $1/\tau$: try 0.02, and then 0.2. Can there be too much?
3. Use the full batch. What is the largest rate that works?
"""

# %%
lab.explore_batches()

# %% [markdown]
r"""
Batches of 59 end highest, but they are still falling, since they take only six steps an epoch. Batches of 16
suffer from their last batch of 2. A little decay helps, and a lot brakes before the run has arrived. The full
batch works up to lesson 07's limit, $2/\lambda_{\max}$, which is 1.02 here.

## Let the method choose its own step

For the rest of the lesson we use exact gradients, and ask a different question. Lesson 07 found the best rate
from the eigenvalues. What if we do not know them, or if they change from place to place?

One answer is to *try* the step before taking it. With $g = \nabla f(x)$, the tangent promises that a step at
rate $\eta$ lowers $f$ by $\eta \lVert g \rVert^2$. **Backtracking line search** starts with a bold rate, and halves
it until the step delivers at least half of that promise:

$$f(x - \eta g) \le f(x) - \tfrac{1}{2}\, \eta\, \lVert g \rVert^2.$$

On a parabola this holds just when $\eta \le 1/f''$, the ideal rate of lesson 02. So the search feels out the
curvature without ever computing it, and $f$ can never rise.

### Exercise: back off until it works

Return the first of `rate`, `rate / 2`, `rate / 4`, … that passes this test at the vector `x`.
"""


# %% tags=["exercise"]
def backtrack(f, gradient, x, rate):
    # BEGIN SOLUTION
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * (g @ g) / 2:
        rate = rate / 2
    return rate
    # END SOLUTION


lab.check(backtrack)

# %% [markdown] tags=["hints"]
r"""
Compute the gradient once. `g @ g` is its squared length.

Keep halving *while the test fails*, and use the current rate on both sides. Return the rate, not the new point.
"""

# %% [markdown]
r"""
## Adam

Another answer is to give each weight a rate of its own. **Adam** keeps two running averages for every coordinate:
$u$ of the gradient, which is momentum, and $w$ of its square, which measures its usual size.

$$u \leftarrow \beta_1 u + (1 - \beta_1)\, g, \qquad w \leftarrow \beta_2 w + (1 - \beta_2)\, g^2.$$

Both start at zero, which makes them too small at first. If $g$ were constant, then after $t$ steps $u$ would be
$(1 - \beta_1^t)\, g$. So Adam divides those factors out, and steps by the ratio:

$$\hat u = \frac{u}{1 - \beta_1^t}, \qquad \hat w = \frac{w}{1 - \beta_2^t}, \qquad x \leftarrow x - \eta\, \frac{\hat u}{\sqrt{\hat w} + \epsilon}.$$

The usual constants are $\beta_1 = 0.9$, $\beta_2 = 0.999$, and $\epsilon = 10^{-8}$ to avoid dividing by zero. The size
of the gradient cancels in the ratio. So each coordinate moves by up to about $\eta$, however steep or flat it is.

**Predict.** At rate 0.1, how long is Adam's first step on a slope of 1000? On a slope of 0.001?
"""

# %%
slopes = np.array([1000, 0.001])
print(lab.descend(lambda x: slopes, [0, 0], rate=0.1, steps=1, rule=lab.adam()).final.round(4))

# %% [markdown]
r"""
Adam does for itself something like the scaling of lesson 04. It has the same blind spot, too: it rescales
coordinates, so it cannot straighten a ravine that runs diagonally.

All of these methods share the one loop in `lab.descend`. A *rule* is only a small function from the point, the
gradient and a memory to the next point and the next memory. Here is the decaying rate, written as one:
"""


# %%
def decaying_step(x, g, rate, t, memory):
    return x - rate / (1 + t / 10) * g, memory


for rule in [decaying_step, lab.decay(half_life=10)]:
    print(f"{lab.descend(lab.quartic_gradient, 0.1, 0.03, 500, rule=rule).final:.6f}")

# %% [markdown]
r"""
That is the run which cycled for ever in lesson 02. Its bold first step still clears the hill, and the falling rate
then lets it settle in the deep valley.

## A fair race

It is easy to make any method win: tune it, and leave its rivals at their defaults. `lab.race` keeps to three rules.

- **Equal work.** Every evaluation of the gradient or of $f$ counts as one, so a line search pays for its trials.
- **Equal tuning.** Each method tries the same 20 rates and keeps its best. All else stays at its usual value,
  which for momentum is 0.9.
- **No lucky finish.** A run is judged by its worst point in the last tenth of the race.

There are two courses: the Boston bowl, and Rosenbrock's curved valley from lesson 03.

**Predict** the order of finish on each.
"""

# %%
rates = 2.0 ** np.arange(-13, 7)
H = lab.hessian(X)


def bowl(theta):  # the excess cost, in a form that rounding does not blur
    return np.sum((theta - best) @ H * (theta - best), axis=-1) / 2


in_bowl = lab.race(bowl, lambda theta: (theta - best) @ H, np.zeros(5), rates, budget=200)
in_valley = lab.race(lab.valley, lab.valley_gradient, [-1.2, 1], rates, budget=600)

# %%
results = {}
for course, entries in [("Boston bowl", in_bowl), ("curved valley", in_valley)]:
    results[course, "best rate"] = {name: f"{e.rate:.2g}" for name, e in entries.items()}
    results[course, "final height"] = {name: f"{e.scores.min():.0e}" for name, e in entries.items()}
pd.DataFrame(results)

# %%
left, right = lab.axes(2)
lab.plots.race_progress(left, bowl, in_bowl)
lab.plots.race_progress(right, lab.valley, in_valley)
left.set(title="Boston bowl")
right.set(title="curved valley")
lab.show(
    left,
    "The two methods with a memory pull far ahead on both courses",
    "Height above the minimum against work. Momentum and Adam fall by many powers of ten, with ripples. Plain descent and line search fall slowly.",
)

# %%
panels = lab.axes(4, height=2.8, sharey=True)
lab.plots.race_paths(panels, lab.valley, in_valley)
lab.show(
    panels,
    "Finding the valley is easy; the work is in following it",
    "Four paths on the contours of the curved valley. Plain descent and line search stop partway round the bend. Momentum and Adam reach the minimum.",
)

# %% [markdown]
r"""
The line search gains only a little on well-tuned plain descent. It still steps along the gradient, so the ravine
still slows it, and it pays for its trials. What helps in a ravine is memory, which momentum and Adam both have. Do not
read much into the order of those two: another budget or start can change it.

But the race hides a cost, the tuning itself. In the valley, how many of the 20 rates would have been any use?
"""

# %%
usable = {name: [np.sum(e.scores < 1), np.sum(e.scores < 0.01)] for name, e in in_valley.items()}
pd.DataFrame(usable, index=["rates that end below f = 1", "rates that end below f = 0.01"])

# %% [markdown]
r"""
Here is the real appeal of line search and of Adam. Line search is never fast here, but it makes progress from most
rates. Adam does well over a wider range than momentum. They forgive a badly chosen rate, and when one run takes a week,
that is worth more than winning a tuned race. A line search needs exact values of $f$, which mini-batches do not give.
That leaves Adam, or momentum, with mini-batches and a schedule: the recipe by which most large models are trained.

### Challenge: write Adam

Return the `steps + 1` points of Adam, from the vector `start`, with the usual constants. The first step has $t = 1$.
"""


# %% tags=["exercise"]
def adam_descend(gradient, start, rate, steps):
    # BEGIN SOLUTION
    path, u, w = [start], 0.0, 0.0
    for t in range(1, steps + 1):
        g = gradient(path[-1])
        u = 0.9 * u + 0.1 * g
        w = 0.999 * w + 0.001 * g**2
        # The corrections go into new variables; the averages themselves stay as they are.
        u_hat, w_hat = u / (1 - 0.9**t), w / (1 - 0.999**t)
        path.append(path[-1] - rate * u_hat / (np.sqrt(w_hat) + 1e-8))
    return path
    # END SOLUTION


lab.check(adam_descend)

# %% [markdown] tags=["hints"]
r"""
It is `momentum_descend` with two memories. Every operation works on each coordinate separately.

With $t = 0$ you would divide by zero. And do not store the corrected values back into `u` and `w`.
"""

# %% [markdown]
r"""
## Your discussion

A blog post shows one figure, in which Adam beats SGD, with steps along the horizontal axis and a rate of 0.001
for both. List what you would need to know before believing it. Then design the fair version of that experiment.
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- For equal work at a fixed rate, small batches lead early and large batches lead late.
- The noise floor grows with $\eta/B$. A slowly decaying rate removes it.
- Momentum speeds up ravines. Line search spares you from choosing a rate. Adam does some of each.
- A comparison is fair only with equal work and equal tuning.

**Next:** [09 · Your own data](09_your_own_data.ipynb), where you put it all to use.
"""
