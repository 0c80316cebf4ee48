# %% [markdown] tags=["goals"]
r"""
# 07 · Conditioning and momentum

**Why does one problem take 22 steps, and its twin hundreds of millions?** In lesson 04 we scaled the houses'
features before training, and took it on trust that this mattered. Scaled or not, it is the same
data, and the best model makes the same predictions. Only the *shape of the bowl* differs. One number
describes that shape, and tells us in advance how long descent will take.

This lesson takes about 45 minutes. By its end you can

- split descent in many variables into independent problems in one;
- calculate the largest stable rate, the best rate and the number of steps, without running anything;
- explain what momentum does, and why it gains a square root.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## Break it first

**Predict.** We train on the raw features, in square feet and bedrooms. Is there any rate that gets
near the least-squares weights within 1500 steps?
"""

# %%
houses = lab.load_houses()
features, y = houses[["area", "bedrooms"]].to_numpy(), houses["price"].to_numpy()
X_raw = lab.with_ones(features)
X_scaled = lab.with_ones((features - features.mean(axis=0)) / features.std(axis=0))

# %%
for rate in [1e-2, 1e-6, 4e-7]:
    run = lab.descend(lambda theta: lab.cost_gradient(theta, X_raw, y), np.zeros(3), rate, 1500)
    print(f"rate {rate:g}: {run.outcome}")
ends = {"1500 steps": run.final, "least squares": lab.least_squares(X_raw, y)}
pd.DataFrame(ends, index=["intercept", "area", "bedrooms"]).round(1)

# %% [markdown]
r"""
Even a rate of one millionth explodes. A little below that the run is stable, but the intercept, which
has about 90,000 to travel, has hardly left the start. Every rate is too big for one weight or too small
for another.

## The shape of the bowl

In lesson 02, everything followed from the curvature $f''$. We need its counterpart for several variables.
At the best weights $\theta^*$ the gradient is zero, so $X^\top y = X^\top X \theta^*$. Put that into the gradient:

$$\nabla J(\theta) = \frac{1}{m} X^\top (X\theta - y) = H\,(\theta - \theta^*), \qquad H = \frac{1}{m} X^\top X.$$

The matrix $H$ holds all of the second derivatives of $J$, and is called the **Hessian**. With the error
$e = \theta - \theta^*$, one step of descent is

$$e_{k+1} = e_k - \eta H e_k.$$

This is lesson 02's formula, and this time it is exact. The trouble is that a matrix *mixes* coordinates:
the error in one weight changes the step in all of the others.

But there are special directions in which $H$ does no mixing, and only stretches: $Hq = \lambda q$. Such a
direction $q$ is an **eigenvector**, and its stretch $\lambda$ is an **eigenvalue**. A symmetric matrix like $H$
has a full set of them, at right angles to one another. You have seen them already. They are the axes of the
elliptical contours, and each $\lambda$ is the curvature of the bowl along its axis.

So measure the error along those axes. If $c_i$ is its part along $q_i$, each step multiplies that part by
$1 - \eta\lambda_i$, whatever the other parts are doing. After $k$ steps,

$$c_i(k) = (1 - \eta \lambda_i)^k\, c_i(0).$$

**Descent in $n$ variables is $n$ separate copies of lesson 02, which have to share one rate.**

Let us test that on the scaled houses, by laying the formula over a real run.
"""

# %%
curvatures, directions = np.linalg.eigh(X_scaled.T @ X_scaled / len(y))
best = lab.least_squares(X_scaled, y)
run = lab.descend(lambda theta: lab.cost_gradient(theta, X_scaled, y), np.zeros(3), 0.3, 30)
parts = (run.path - best) @ directions
formula = parts[0] * (1 - 0.3 * curvatures) ** np.arange(31)[:, None]
print("eigenvalues:", curvatures.round(2))
print("The formula matches the run:", np.allclose(parts, formula))

# %%
ax = lab.axes()
for part, curvature, marker in zip(parts.T, curvatures, "os^", strict=True):
    ax.semilogy(abs(part), marker, ms=4, label=f"λ = {curvature:.2f}")
ax.semilogy(abs(formula), color="black", lw=0.6)
ax.set(xlabel="step", ylabel="error along each eigenvector ($)")
ax.legend()
lab.show(
    ax,
    "Each direction fades at its own pace, and the flattest fades last",
    "The three parts of the error fall along three straight lines on a log scale, exactly as the formula says. The smallest eigenvalue falls most slowly.",
)

# %% [markdown]
r"""
The slow direction here is "more weight on area, less on bedrooms". The two features rise together, so
trading one for the other hardly changes the predictions, and the bowl is flat that way. That is why the
bedroom weight was the last to settle in lesson 04.

## One rate for all directions

The run is stable only if *every* direction is. So the steepest one sets the limit:

$$\eta < \frac{2}{\lambda_{\max}}.$$

### Exercise: the limit, from the data alone

Given `X`, with its column of ones, return the rate above which descent on the cost $J$ diverges.
"""


# %% tags=["exercise"]
def largest_rate(X):
    # BEGIN SOLUTION
    hessian = X.T @ X / len(X)
    return 2 / np.linalg.eigvalsh(hessian).max()
    # END SOLUTION


lab.check(largest_rate)

# %% [markdown] tags=["hints"]
r"""
`np.linalg.eigvalsh(H)` gives the eigenvalues of a symmetric matrix.

Remember the $1/m$ in the Hessian. Notice that you do not need `y`.
"""

# %% [markdown]
r"""
### Exercise: the best compromise

A bowl has the two curvatures 1 and 9. In the long run, the error shrinks only as fast as its slowest part.
Which rate makes it shrink fastest?
"""


# %% tags=["exercise"]
def best_rate_for_bowl():
    # BEGIN SOLUTION
    # The multipliers are then 0.8 and −0.8. Any other rate makes one of them larger in size.
    return 0.2
    # END SOLUTION


lab.check(best_rate_for_bowl)

# %% [markdown] tags=["hints"]
r"""
Sketch $|1 - \eta|$ and $|1 - 9\eta|$ against $\eta$. You want the higher of the two to be as low as possible.

That happens where one is still falling and the other is rising: $1 - \eta = 9\eta - 1$.
"""

# %% [markdown]
r"""
Raising the rate helps the flattest direction, and makes the steepest overshoot. The best we can do is
to make them equally slow, $1 - \eta\lambda_{\min} = \eta\lambda_{\max} - 1$. Solve for $\eta$, and put it back in:

$$\eta_{\text{best}} = \frac{2}{\lambda_{\min} + \lambda_{\max}}, \qquad \text{multiplier} = \frac{\kappa - 1}{\kappa + 1}, \qquad \kappa = \frac{\lambda_{\max}}{\lambda_{\min}}.$$

The ratio $\kappa$ (kappa) is the **condition number**. It is 1 for a round bowl, which one step can solve, and
large for a narrow ravine. For a large $\kappa$ the multiplier is about $1 - 2/\kappa$, so shrinking the error a
million times takes about $\frac{\kappa}{2} \ln 10^6 \approx 7\kappa$ steps.

These are predictions, made from $X$ alone.
"""


# %%
def forecast(X):
    flattest, *_, steepest = np.linalg.eigvalsh(lab.hessian(X))
    kappa = steepest / flattest
    steps = np.log(1e-6) / np.log((kappa - 1) / (kappa + 1))
    rates = {"largest rate": 2 / steepest, "best rate": 2 / (flattest + steepest)}
    return {"condition number": kappa, **rates, "steps needed, at most": steps}


pd.DataFrame({"raw features": forecast(X_raw), "scaled features": forecast(X_scaled)}).map(
    "{:.3g}".format
)

# %% [markdown]
r"""
Now the test. We run the scaled houses at 141 rates, and see how much of the error is left after 40 steps.
"""

# %%
rates = np.linspace(0.02, 1.42, 141)
runs = lab.descend(lambda theta: lab.cost_gradient(theta, X_scaled, y), np.zeros(3), rates, 40)
left_over = np.linalg.norm(runs.path - best, axis=-1) / np.linalg.norm(best)
quickest = left_over[-1].argmin()
needed = np.sum(left_over[:, quickest] > 1e-6)
print(f"Best rate: {rates[quickest]:.2f}")
print(f"Steps that it needs to leave a millionth of the error: {needed}")
print(f"First rate that diverges: {rates[runs.outcome == 'diverged'][0]:.2f}")

# %%
ax = lab.axes()
ax.semilogy(rates, left_over[-1], label="measured")
ax.axvline(forecast(X_scaled)["best rate"], color="black", ls=":", label="predicted best rate")
ax.axvline(forecast(X_scaled)["largest rate"], color="black", ls="--", label="predicted limit")
ax.set(xlabel="learning rate η", ylabel="share of the error left after 40 steps")
ax.legend(loc="lower left")
lab.show(
    ax,
    "The best rate and the limit are just where the eigenvalues put them",
    "The error left after 40 steps falls to a sharp point at rate 1, and climbs back to about its starting size at the limit, 1.28.",
)

# %% [markdown]
r"""
The scaled houses need 22 steps. That is a little under the forecast, because some of the starting error
lies in the middle direction, which is quick. The raw houses need $6.5 \times 10^8$. Scaling changed nothing
about the answer; it made the bowl nearly round.

Scaling cannot always do that. It stretches the bowl along the *features'* axes, whereas correlated features
make a ravine that runs diagonally. For those we need a better way of walking.

## Momentum

Watch descent in a ravine. Across it, the gradient is large and flips its sign at every step. Along it, the
gradient is small and always points the same way. So *add up* the recent gradients. The flips will cancel,
and the steady part will build up:

$$v \leftarrow \beta v + \nabla J(\theta), \qquad \theta \leftarrow \theta - \eta v.$$

The **velocity** $v$ starts at zero. The **momentum** $\beta$, between 0 and 1, is the share of it that
survives each step, and $\beta = 0$ is plain descent. Think of a heavy ball in the place of a walker. On a steady
slope it speeds up until its steps are $1 + \beta + \beta^2 + \dots = 1/(1 - \beta)$ times as long.

### Exercise: roll the ball

Return the `steps + 1` points of descent with momentum, the start included. `start` is a number or a vector.
"""


# %% tags=["exercise"]
def momentum_descend(gradient, start, rate, momentum, steps):
    # BEGIN SOLUTION
    path, velocity = [start], 0.0
    for _ in range(steps):
        velocity = momentum * velocity + gradient(path[-1])
        path.append(path[-1] - rate * velocity)
    return path
    # END SOLUTION


lab.check(momentum_descend)

# %% [markdown] tags=["hints"]
r"""
Begin from your `descend` of lesson 01, and add one variable that lives outside the loop.

Update the velocity first, then step with the new velocity. The first step is the same as plain descent's.
"""

# %% [markdown]
r"""
Here it is in plain sight, in a bowl with curvatures 1 and 25. In the library, the same thing is
`lab.descend(..., rule=lab.momentum(beta))`: one loop, with a different rule for the step.

**Predict.** Will momentum get rid of the zigzag?
"""

# %%
bowl, start = np.array([1, 25]), np.array([-9.0, 2.0])
x, velocity, rolled = start, 0, [start]
for _ in range(20):
    velocity = 0.44 * velocity + bowl * x
    x = x - 0.11 * velocity
    rolled.append(x)
walked = lab.descend(lambda x: bowl * x, start, rate=2 / 26, steps=20).path
distances = np.linalg.norm([walked[-1], rolled[-1]], axis=1)
print(f"Distance left: {distances[0]:.2f} without momentum, {distances[1]:.2f} with it.")

# %%
panels = lab.axes(2, height=3, sharey=True)
for ax, path in zip(panels, [walked, np.array(rolled)], strict=True):
    lab.plots.bowl(ax, condition=25)
    lab.plots.path_from_above(ax, path)
panels[0].set(title="plain descent, at its best rate")
panels[1].set(title="with momentum")
lab.show(
    panels,
    "In twenty steps momentum arrives, while plain descent is still zigzagging",
    "Two paths on the contours of a narrow bowl. Both zigzag at first, but the one with momentum travels further along the bowl and settles.",
)

# %% [markdown]
r"""
No: at first it swings even wider. We have spent its steadiness on a rate at which plain descent would
explode. But the swings die away quickly, and all the while it gathers speed along the floor.

## Why a square root?

The eigenvectors still separate the problem. The last step was $-\eta v$, so the new step is $\beta$ times
the last one, plus a plain step. Along one eigenvector, that reads

$$c_{k+1} = c_k - \eta\lambda\, c_k + \beta\,(c_k - c_{k-1}).$$

Look for a solution that is multiplied by some $r$ at each step, $c_k = r^k$. Substituting gives a quadratic:

$$r^2 - (1 + \beta - \eta\lambda)\, r + \beta = 0.$$

The root of larger size sets the pace. Now, the two roots multiply to $\beta$. When they are complex they are
$a + bi$ and $a - bi$, each of size $\sqrt{a^2 + b^2}$. So both have size $\sqrt{\beta}$, **whatever $\lambda$ is**. The error then swings
like a damped spring, and steep and flat directions fade equally fast. The roots are complex when
$(1 + \beta - \eta\lambda)^2 < 4\beta$, which is when

$$(1 - \sqrt\beta)^2 < \eta\lambda < (1 + \sqrt\beta)^2.$$

We want the smallest $\beta$ whose window holds all of our eigenvalues. So put $\lambda_{\min}$ at its left end
and $\lambda_{\max}$ at its right end:

$$\eta\lambda_{\min} = (1 - \sqrt\beta)^2, \qquad \eta\lambda_{\max} = (1 + \sqrt\beta)^2.$$

Divide the second equation by the first and take the square root. That gives
$\sqrt\kappa = (1 + \sqrt\beta)/(1 - \sqrt\beta)$, and so

$$\text{multiplier} = \sqrt\beta = \frac{\sqrt\kappa - 1}{\sqrt\kappa + 1}.$$

This is plain descent's formula, with $\sqrt\kappa$ in the place of $\kappa$. A ravine with $\kappa = 10000$ now
behaves like one with $\kappa = 100$. Let us measure it.
"""


# %%
def steps_needed(kappa, rate, beta, limit):
    run = lab.descend(
        lambda x: np.array([1, kappa]) * x, [1, 1], rate, limit, rule=lab.momentum(beta)
    )
    return np.flatnonzero(np.linalg.norm(run.path, axis=1) > 1e-6 * np.sqrt(2))[-1] + 1


kappas = np.array([4, 16, 64, 256, 1024])
betas = ((kappas**0.5 - 1) / (kappas**0.5 + 1)) ** 2
plain = [steps_needed(k, 2 / (1 + k), 0, 8 * k) for k in kappas]
heavy = [steps_needed(k, (1 - b**0.5) ** 2, b, 8 * k) for k, b in zip(kappas, betas, strict=True)]
pd.DataFrame({"plain descent": plain, "with momentum": heavy}, index=pd.Index(kappas, name="κ")).T

# %%
ax = lab.axes(height=3.2)
ax.loglog(kappas, plain, "o-", label="plain descent")
ax.loglog(kappas, heavy, "s--", label="with momentum")
ax.set(xlabel="condition number κ", ylabel="steps to gain six digits")
ax.legend()
lab.show(
    ax,
    "Plain descent needs steps in proportion to κ, and momentum to about √κ",
    "Steps needed against condition number, on log axes. Both lines are straight, and momentum's has about half the slope.",
)

# %% [markdown]
r"""
Momentum takes somewhat more than $7\sqrt\kappa$ steps. At the very ends of the window the two roots coincide, and
the error swells for a while before it fades.

## A map of rate and momentum

The quadratic gives the pace for *any* rate and momentum, so we can map them all, for the bowl with
curvatures 1 and 25.

**Predict.** Does momentum make a large rate safer, or more dangerous?
"""

# %%
rates, momenta = np.linspace(0.001, 0.17, 340), np.linspace(0, 0.99, 200)
beta = momenta[:, None, None]
half_sum = (1 + beta - rates[:, None] * bowl) / 2
offset = np.sqrt(half_sum**2 - beta + 0j)
pace = np.maximum(abs(half_sum + offset), abs(half_sum - offset)).max(axis=-1)
row, column = np.unravel_index(pace.argmin(), pace.shape)
print(f"Quickest at rate {rates[column]:.2f} and momentum {momenta[row]:.2f}")

# %%
ax = lab.axes(height=4)
lab.plots.momentum_map(ax, rates, momenta, pace)
ax.plot(rates[column], momenta[row], "*", color="black", ms=12)
lab.show(
    ax,
    "Momentum widens the stable range, and the best setting is near its edge",
    "Speed over rate and momentum. The stable region widens towards the top. A star marks the quickest point, close to where runs diverge.",
)

# %% [markdown]
r"""
The bottom edge is plain descent, with its limit of $2/25$. Momentum moves the limit out to
$2(1 + \beta)/\lambda_{\max}$, which is where a root reaches −1. Above the star the colours run in level bands:
there the pace is $\sqrt\beta$, and the rate hardly matters. So it is safer to have a little too much momentum
than too little, which is one reason why 0.9 is a popular default.

## Explore

Predict each of these, then try it.

1. With no momentum, raise the rate past 0.08. Which direction blows up? Now rescue the run with momentum alone.
2. Try rate 0.11 with momentum 0.45, and compare the slopes of the two error curves.
3. Push the momentum to 0.99. What is the ball doing?
4. Set $\kappa$ to 1 and the momentum to 0, and finish in one step.
"""

# %%
lab.explore_momentum()

# %% [markdown]
r"""
Well tuned, the two directions fade together. With too much momentum the ball has almost no friction, and
swings through the minimum again and again.

### Challenge: tune it from the data

Given `X`, return the best pair `(rate, momentum)` for descent on $J$. You have the formula for $\sqrt\beta$; get
the rate from either end of the window.
"""


# %% tags=["exercise"]
def tuned_momentum(X):
    # BEGIN SOLUTION
    roots = np.sqrt(np.linalg.eigvalsh(X.T @ X / len(X)))
    low, high = roots.min(), roots.max()
    # The ends of the window are √η·low = 1 − √β and √η·high = 1 + √β. Add them to get √η.
    return (2 / (low + high)) ** 2, ((high - low) / (high + low)) ** 2
    # END SOLUTION


lab.check(tuned_momentum)

# %% [markdown] tags=["hints"]
r"""
The formula gives $\sqrt\beta$, so square it.

The left end of the window says that $\eta\lambda_{\min} = (1 - \sqrt\beta)^2$.
"""

# %% [markdown]
r"""
Once both of your momentum functions pass, the next cell sets them on the *raw* houses, for 120,000 steps
in the place of $6.5 \times 10^8$.
"""

# %%
if lab.check(tuned_momentum) and lab.check(momentum_descend):
    H, target = lab.hessian(X_raw), X_raw.T @ y / len(y)
    own = momentum_descend(
        lambda theta: H @ theta - target, np.zeros(3), *tuned_momentum(X_raw), 120_000
    )
    print("Your weights: ", np.round(own[-1]))
    print("Least squares:", lab.least_squares(X_raw, y).round())

# %% [markdown]
r"""
## Your discussion

Someone adds a third feature to the houses: the area in square metres, rounded to a whole number. What happens
to $\lambda_{\min}$, and to $\kappa$? Would scaling help? Would momentum? And would the *predictions* suffer, or
only the weights?
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Along each eigenvector of the Hessian, a step multiplies the error by $1 - \eta\lambda$.
- The steepest direction limits the rate, and the flattest sets the pace. The steps needed grow like
  $\kappa = \lambda_{\max}/\lambda_{\min}$.
- Scaling the features can shrink $\kappa$ enormously, so do it first.
- Tuned momentum brings the steps down to a multiple of $\sqrt\kappa$. That is exact for a quadratic bowl, and a
  guide near the bottom of others.

**Next:** [08 · Batches, schedules and Adam](08_batches_schedules_adam.ipynb), for when the eigenvalues are out of reach.
"""
