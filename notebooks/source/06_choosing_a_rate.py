# %% [markdown] tags=["goals"]
r"""
# 06 · Choosing a rate

**When is a better score really better?** The obvious way to choose a learning rate is to try many,
and keep the one with the lowest test error. We will do exactly that, and get a result that looks
good enough to publish. Then we will take it apart. The mistake is among the commonest in machine
learning, and the best protection is to have made it once yourself.

This lesson takes about 45 minutes. By its end you can

- tell the effect of a setting from the luck of a seed;
- explain why the best of many test scores is too good to be true;
- choose a setting by cross-validation, and put an error bar on the result.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## The search

`lab.boston_split()` gives the four arrays of lesson 05. `lab.sgd` runs that lesson's loop for a list
of rates and a list of seeds, and returns weights indexed by `[seed, rate, epoch, column]`.

We try the 49 rates 0.001, 0.002, …, 0.049. Each run gets a fresh seed, as it would if we had never
thought about seeds at all.
"""

# %%
X_train, X_test, y_train, y_test = lab.boston_split()
exact = lab.least_squares(X_train, y_train)
exact_score = lab.mse(exact, X_test, y_test)
rates = np.arange(1, 50) / 1000

# %%
ends = [lab.sgd(X_train, y_train, [rate], 101, [seed])[0, 0, -1] for seed, rate in enumerate(rates)]
search = lab.mse(ends, X_test, y_test)
print(f"least squares:        test MSE {exact_score:.4f}")
print(f"SGD at the best rate: test MSE {search.min():.4f}, at rate {rates[search.argmin()]}")

# %%
ax = lab.axes()
ax.plot(rates, search, "o-", lw=1, ms=4, label="one run at each rate")
ax.plot(rates[search.argmin()], search.min(), "*", ms=14, label="the winner")
lab.plots.least_squares_level(ax, exact_score)
ax.set(xlabel="learning rate η", ylabel="test MSE (million $²)", ylim=(30.8, 36))
ax.legend(loc="upper center", ncols=3)
lab.show(
    ax,
    "The best of 49 rates seems to beat the exact solution",
    "Test error against rate is a jagged line that dips below the level of least squares several times. A star marks the lowest dip.",
)

# %% [markdown]
r"""
It is tempting to write: *"The rate has a strong effect, and with the right rate SGD outperforms
least squares."* Before you do, look at the shape of the line. Why would one rate be excellent, and
its neighbour, 2% away, be poor?

### Exercise: run the winner again

We rerun the winning rate with many fresh seeds. Their average test error will be

- **A**: the same as the winning score
- **B**: lower still
- **C**: higher than the winning score
"""


# %% tags=["exercise"]
def winner_on_rerun():
    # BEGIN SOLUTION
    # The winner was picked partly for its luck, and luck does not come back.
    return "C"
    # END SOLUTION


lab.check(winner_on_rerun)

# %% [markdown] tags=["hints"]
r"""
Two things changed from each run to the next. The rate was only one of them.

Forty-nine people each toss ten coins. How will the one with the most heads do in a second round?
"""

# %% [markdown]
r"""
## Change one thing at a time

Our search changed the rate *and* the shuffles together, so it cannot say which of them mattered. Let
us run every rate with the same 30 seeds.

**Predict.** With the seed held fixed, will the curve of error against rate still be jagged?
"""

# %%
finals = lab.sgd(X_train, y_train, rates, epochs=101, seeds=range(30))[:, :, -1]
scores = lab.mse(finals, X_test, y_test)

# %%
ax = lab.axes(height=4)
lab.plots.spread_over_seeds(ax, rates, scores, exact_score)
lab.show(
    ax,
    "For each seed the curve is smooth: the jags were the shuffles",
    "Thirty smooth curves of test error against rate fan out as the rate grows. Their mean is lowest near 0.005, and then rises above least squares.",
)

# %%
arrived = scores[:, 2:]  # the rates from 0.003 up
share = arrived.mean(axis=0).var() / arrived.var()
print(f"The winning rate, rerun, averages {scores[:, search.argmin()].mean():.2f}.")
print(f"At rate 0.01, {np.sum(scores[:, 9] < exact_score)} of 30 seeds beat least squares.")
print(f"From 0.003 up, the rate explains {share:.0%} of the scores' variance.")
wins = lab.mse(finals, X_train, y_train) < lab.mse(exact, X_train, y_train)
print(f"On the training rows, {wins.sum()} of {wins.size} runs beat least squares.")

# %% [markdown]
r"""
The jagged line was hopping from one smooth curve to another. The real effect of the rate is the
thick line, and it is simple. Below 0.003, 101 epochs are too few to arrive. Above that, a higher rate
only makes a bigger cloud, and accounts for little of the **variance**, the square of the scores' spread. On average our winning rate is *worse* than least squares, and the win at
0.01 in the last lesson was little more than a coin toss.

## Explore

1. Find the rate with the lowest average. Is it the one that won the search?
2. As the rate rises, what happens to the best seed? To the worst?
"""

# %%
lab.explore_seeds()

# %% [markdown]
r"""
The best seed scores about the same at almost every rate, while the average gets steadily worse. A search
that keeps only the best run cannot see that.

## The winner's curse

Think of each score as the truth plus luck:

$$\text{score} = \text{true quality} + \text{luck}.$$

For one run chosen in advance, the luck averages to zero. But the *lowest* of 49 scores has been
selected for its luck as much as for its quality. So it is biased, and the more you try, the worse the
bias. We can replay the whole search 200 times, drawing one of our 30 runs at each rate.
"""

# %%
rng = np.random.default_rng(0)
replays = scores[rng.integers(30, size=(200, 49)), np.arange(49)]
winners, winning = replays.argmin(axis=1), replays.min(axis=1)
rerun = scores.mean(axis=0)[winners]
print(f"{np.sum(winning < exact_score)} of 200 searches beat least squares,")
print(f"with {len(set(winners))} different winning rates.")
print(f"Mean winning score {winning.mean():.2f}; rerun, {rerun.mean():.2f}.")

# %% [markdown]
r"""
The search always "succeeds", and cannot agree with itself about the answer.

You might object that we need not rerun anything. We could keep the lucky *weights*. Are they not
better? They are better *on these 152 rows*, because these rows chose them. To see whether that
carries over, cut the test set in half, choose the best run with one half, and score it on the other.
"""

# %%
extra = (np.array(ends) @ X_test.T - y_test) ** 2 - (X_test @ exact - y_test) ** 2
gaps = []
for _ in range(500):
    choosing, fresh = np.split(rng.permutation(len(y_test)), 2)
    chosen = extra[extra[:, choosing].mean(axis=1).argmin()]
    gaps.append([chosen[choosing].mean(), chosen[fresh].mean()])
print("MSE of the winner minus that of least squares:")
print("on the rows that chose it {:+.2f}, on fresh rows {:+.2f}".format(*np.mean(gaps, axis=0)))

# %% [markdown]
r"""
On fresh rows the winner *loses*. **Rows that take part in a choice have become training rows**,
whatever the variable is called. A test set can give one honest answer, and only if it has no say in
the question.

## Choose without the test set

So we need other rows to choose with: **validation** rows, taken from the training set. Ours is too
small to spare many, and **$k$-fold cross-validation** gets round that. Deal the training rows into $k$
piles, or *folds*. Hold out each fold in turn, train on the rest, and score on the fold. Then average
the $k$ scores. Every row is used for scoring once, and never by a model that it helped to train.

### Exercise: deal the folds

Return a list of `k` arrays that share out the row numbers 0 to `n - 1` at random. Their sizes may
differ by at most one.
"""


# %% tags=["exercise"]
def folds(n, k, rng):
    # BEGIN SOLUTION
    # Like dealing cards: every k-th row of the shuffled pack goes to the same pile.
    rows = rng.permutation(n)
    return [rows[pile::k] for pile in range(k)]
    # END SOLUTION


lab.check(folds)

# %% [markdown] tags=["hints"]
r"""
Shuffle the row numbers once, as in `split`.

`n` may not be a multiple of `k`, and no row may be left over. Try slices with a step, or `np.array_split`.
"""

# %% [markdown]
r"""
We use five folds, with four seeds in each so that the shuffles' luck averages out as well. Strictly,
each fold should get its own scaling too. We skip that here, and lesson 09 does it properly.

**Predict.** Which rate will validation choose?
"""

# %%
from sklearn.model_selection import KFold

validation = []
for fold, (kept, held) in enumerate(KFold(5, shuffle=True, random_state=0).split(X_train)):
    weights = lab.sgd(X_train[kept], y_train[kept], rates, 101, range(4 * fold, 4 * fold + 4))
    validation.extend(lab.mse(weights[:, :, -1], X_train[held], y_train[held]))
curve = np.mean(validation, axis=0)
chosen_rate = rates[curve.argmin()]
print(f"Validation chooses the rate {chosen_rate}.")

# %%
ax = lab.axes(height=3.2)
ax.plot(rates, curve, "o-", ms=3, label="mean of 5 folds and 4 seeds")
ax.plot(chosen_rate, curve.min(), "*", ms=14, label="the choice")
ax.set(xlabel="learning rate η", ylabel="validation MSE (million $²)")
ax.legend(loc="upper center")
lab.show(
    ax,
    "Validation picks a small rate, just big enough to arrive",
    "Validation error against rate drops steeply to a shallow minimum at a small rate, then climbs slowly.",
)

# %% [markdown]
r"""
Now, and only now, we train on all of the training rows at that rate, and use the test set once.

A test MSE is a mean over 152 rows, and other rows would have given another. Its **standard error**,
the standard deviation of the rows' squared errors over $\sqrt{n}$, says by about how much.
"""

# %%
final = lab.sgd(X_train, y_train, [chosen_rate], epochs=101, seeds=[0])[0, 0, -1]
for name, theta in [("SGD", final), ("least squares", exact)]:
    squares = (X_test @ theta - y_test) ** 2
    standard_error = squares.std(ddof=1) / np.sqrt(len(squares))
    print(f"{name}: test MSE {squares.mean():.2f} ± {standard_error:.1f}")

# %% [markdown]
r"""
This is the honest result: *SGD at a validated rate matches least squares*. We have been comparing
decimals of a number whose error bar is 6.8. (Two models scored on the same rows can be compared more
finely than that, and the challenge shows how.) In a real project, of course, we could not have
taken all those earlier looks at the test set.

## What does matter?

No rate can do more than find the best plane through four features. So try changing the features.
One split is too noisy to judge by, so we compare on 200.

**Predict.** The other eight features were the ones *less* correlated with the value. Will adding
them help?
"""

# %%
from sklearn.model_selection import train_test_split

boston = lab.load_boston()
four = lab.with_ones(boston[["INDUS", "RM", "PTRATIO", "LSTAT"]])
twelve, y = lab.with_ones(boston.drop(columns="MEDV")), boston["MEDV"].to_numpy()


def score_of_split(X, seed):
    train, test = train_test_split(np.arange(len(y)), test_size=0.3, random_state=seed)
    return lab.mse(lab.least_squares(X[train], y[train]), X[test], y[test])


# %%
few, many = (np.array([score_of_split(X, seed) for seed in range(200)]) for X in (four, twelve))
print(f"Twelve features beat four on {np.mean(many < few):.0%} of the splits.")
pd.DataFrame(
    {"our split": [few[10], many[10]], "mean of 200": [few.mean(), many.mean()]},
    index=["four features", "twelve features"],
).round(2)

# %%
ax = lab.axes()
ax.plot(few, many, "o", ms=4, alpha=0.6, label="one split")
ax.plot(few[10], many[10], "*", ms=14, label="our split")
ax.axline((25, 25), slope=1, color="black", ls="--", lw=1, label="a tie")
ax.set(
    xlabel="test MSE with four features (million $²)", ylabel="with twelve features (million $²)"
)
ax.legend()
lab.show(
    ax,
    "More features help on almost every split, but splits differ even more",
    "Test error with twelve features against that with four, for 200 splits. Nearly all points lie below the diagonal, and they spread far along it.",
)

# %% [markdown]
r"""
The extra features gain nearly 4, more than ten times what the search appeared to gain, and they
do so on split after split. A correlation looks at one column at a time, so it misses a column that helps
only in company. (A random split puts tracts of one town on both sides, so this is a claim about new
tracts in towns that we know. A new town would be a harder test.) The figure also explains most of why our test error was above our training error: our split is a
harder one than most.

## The cap at 50

Finally, look at *which* rows the error comes from.
"""

# %%
predicted, capped = X_test @ exact, y_test == 50
squares = (predicted - y_test) ** 2
print(f"{capped.sum()} of {len(capped)} test tracts are at the cap.")
print(f"They carry {squares[capped].sum() / squares.sum():.0%} of the squared error.")
print(f"MSE of the other tracts: {squares[~capped].mean():.2f}")

# %%
ax = lab.axes()
lab.plots.real_against_predicted(ax, y_test, predicted, unit="value ($1000)")
ax.plot(
    predicted[capped], y_test[capped], "s", color="black", mfc="none", ms=9, label="recorded as 50"
)
ax.legend(loc="lower right")
lab.show(
    ax,
    "Six tracts at the cap carry over a third of the error",
    "Real against predicted test values. Six boxed points lie in a row at 50, most of them far above the diagonal.",
)

# %% [markdown]
r"""
For these tracts, 50 means "50 or more". The model falls short even of 50, so its true misses are
larger than the ones we counted. Deleting the six would cut the MSE to 20.86, but the model would be
no better. We would only have stopped asking about the dearest neighbourhoods, and we cannot tell in
advance which new tracts those are. Report the cap; do not hide it.

### Challenge: is the difference real?

Hard rows are hard for every model, so two models' errors rise and fall together. Subtract them *row
by row*, and that shared luck cancels.

Given two models' squared errors on the same $n$ rows, return a pair: the mean of `errors_a - errors_b`,
and its standard error. Use the sample standard deviation, which divides by $n - 1$. A gap of less than
about two standard errors could easily be luck.
"""


# %% tags=["exercise"]
def paired_gap(errors_a, errors_b):
    # BEGIN SOLUTION
    differences = errors_a - errors_b
    return differences.mean(), differences.std(ddof=1) / np.sqrt(len(differences))
    # END SOLUTION


lab.check(paired_gap)

# %% [markdown] tags=["hints"]
r"""
Make the array of differences first. Everything else is computed from it alone.

`ddof=1` makes `std` divide by $n - 1$. A mean of $n$ numbers varies $\sqrt{n}$ times less than they do.
"""

# %% [markdown]
r"""
Once it passes, the next cell puts your function to work on our two claims to have beaten least squares.
"""

# %%
if lab.check(paired_gap):
    for name, theta in [
        ("the search's winner", ends[search.argmin()]),
        ("the validated rate", final),
    ]:
        gap, error = paired_gap((X_test @ theta - y_test) ** 2, squares)
        print(f"{name}: {gap:+.2f} ± {error:.2f}")

# %% [markdown]
r"""
## Your discussion

A paper reports that its new method beats the old one by 1%, "using the best of 50 settings". What
three questions would you put to its authors? Then rewrite the tempting sentence at the top of this
lesson so that it is true.
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Change one thing at a time, and repeat over seeds before you believe a difference.
- The best of many scores is flattered by its luck. Rows that help to choose cannot also judge.
- Choose by cross-validation, test once, and give an error bar.
- The features, the split and the cap each mattered far more than the rate.

**Next:** [07 · Conditioning and momentum](07_conditioning_and_momentum.ipynb), where we calculate the best rate and need no search.
"""
