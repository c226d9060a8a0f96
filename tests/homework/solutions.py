"""Right answers to the fourteen functions, in the styles of three students."""

PLAIN = """
import random

def getCardName(card):
    names = {0: "Ace", 10: "Jack", 11: "Queen", 12: "King"}
    return names.get(card % 13, str(card % 13 + 1))

def getCardSuit(card):
    return ["Spades", "Hearts", "Diamonds", "Clubs"][card // 13]

def getCardValue(card):
    return min(card % 13 + 1, 10)

def initializeDeck():
    return list(range(52))

def shuffleDeck(deck):
    random.shuffle(deck)

def deal(deck, hand):
    hand.append(deck.pop(0))

def totalHand(hand):
    values = [getCardValue(card) for card in hand]
    total = sum(value for value in values if value > 1)
    aces = values.count(1)
    for ace in range(aces):
        total += 11 if total + aces - ace <= 11 else 1
    return total

def label(card):
    return getCardName(card) + " of " + getCardSuit(card)

def showHand(hand, hideFirst=False, owner=""):
    print(owner)
    shown = hand[1:] if hideFirst else hand
    for card in shown:
        print(label(card))
    print("Total:", totalHand(shown))

def checkHands(playerHand, dealerHand):
    player = totalHand(playerHand)
    dealer = totalHand(dealerHand)
    if player > 21:
        return 0
    if dealer > 21 or player > dealer:
        return 1
    return 2 if player == dealer else 0

def getBet(pot):
    while True:
        try:
            bet = int(input("Bet? "))
            if 1 <= bet <= pot:
                return bet
        except:
            print("Numbers, please.")

def initialDeal(deck, playerHand, dealerHand):
    for hand in (playerHand, dealerHand, playerHand, dealerHand):
        deal(deck, hand)
    showHand(playerHand)
    showHand(dealerHand, True)
    if 21 in (totalHand(playerHand), totalHand(dealerHand)):
        return checkHands(playerHand, dealerHand)
    return 3

def playerTurn(deck, hand):
    while totalHand(hand) <= 21:
        answer = input("h or s? ")
        if answer == "h":
            deal(deck, hand)
            showHand(hand, owner="You")
        elif answer == "s":
            return True
    return False

def dealerTurn(deck, hand):
    while totalHand(hand) < 17:
        deal(deck, hand)
    showHand(hand, owner="Dealer")
    return totalHand(hand) <= 21

def playGame(pot):
    deck = initializeDeck()
    shuffleDeck(deck)
    mine, theirs = [], []
    bet = getBet(pot)
    winner = initialDeal(deck, mine, theirs)
    if winner == 3:
        if playerTurn(deck, mine):
            dealerTurn(deck, theirs)
        winner = checkHands(mine, theirs)
    print(["You lose.", "You win.", "Push."][winner])
    return pot + [-bet, bet, 0][winner]
"""

# Other names for the parameters, results that nobody asked for, symbols for cards, and a cache.
TERSE = """
from functools import cache
from random import sample

getCardName = lambda c: "ace 2 3 4 5 6 7 8 9 10 jack queen king".split()[c % 13]
getCardSuit = lambda c: "SPADES HEARTS DIAMONDS CLUBS".split()[c // 13]
getCardValue = cache(lambda c: min(10, c % 13 + 1))
initializeDeck = lambda: [*range(52)]

def shuffleDeck(d, times=1):
    d[:] = sample(d, 52)
    return d

def deal(d, h):
    h += [d.pop(0)]
    return h[-1]

def totalHand(h):
    v = list(map(getCardValue, h))
    return sum(v) + 10 * (1 in v and sum(v) < 12)

def showHand(h, hide=False, who="", end=" "):
    print(who, *("A23456789TJQK"[c % 13] + "♠♥♦♣"[c // 13] for c in h[hide:]), end=end)

def checkHands(p, d):
    p, d = totalHand(p), totalHand(d)
    return 0 if p > 21 or p < d <= 21 else 2 if p == d else 1

def getBet(m):
    b = input()
    return int(b) if b.isdigit() and 0 < int(b) <= m else getBet(m)

def initialDeal(d, p, q):
    [deal(d, h) for h in [p, q] * 2]
    showHand(q, hide=True, who="D", end="|"), showHand(h=p)
    return checkHands(p, q) if 21 in map(totalHand, (p, q)) else 3

def playerTurn(d, h):
    while totalHand(h) < 21 and (a := input()) != "s":
        if a == "h":
            print(getCardName(deal(d, h)), totalHand(h))
    return totalHand(h) < 22

def dealerTurn(d, h):
    showHand(h)
    return totalHand(h) < 22 if totalHand(h) > 16 else (deal(d, h), dealerTurn(d, h))[1]

def playGame(m):
    b, d, p, q = getBet(m), shuffleDeck(initializeDeck(), 3), [], []
    initialDeal(d, p, q) == 3 and playerTurn(d, p) and dealerTurn(d, q)
    print(w := checkHands(p, q))
    return m + (-b, b, 0)[w]
"""

# Another language, pauses, random remarks, a global, and a shuffle by hand.
CHATTY = (
    PLAIN
    + """
import sys, time
manos = 0

def pausa():
    time.sleep(1)
    input(random.choice(["Pulsa Intro", "¿Seguimos?", "Ánimo"]))

def shuffleDeck(deck):
    print("Barajando...")
    for i in range(51):
        j = random.randint(i, 51)
        deck[i], deck[j] = deck[j], deck[i]

def showHand(hand, hideFirst=False, owner=""):
    global manos
    manos += 1
    print(random.choice(["Mira", "Ojo", "Vaya"]), owner.upper())
    for i, card in enumerate(hand):
        print("| ?? |" if hideFirst and i == 0 else f"| {card % 13 + 1} {'PCDT'[card // 13]} |")

def playerTurn(deck, hand):
    while True:
        pausa()
        print("¿Carta (h) o te plantas (s)?")
        respuesta = sys.stdin.readline().strip().lower()
        if respuesta == "s":
            return True
        if respuesta == "h":
            deal(deck, hand)
            showHand(hand)
            if totalHand(hand) > 21:
                pausa()
                return False

def playGame(pot):
    pausa()
    apuesta = getBet(pot)
    pot -= apuesta
    baraja, yo, banca = initializeDeck(), [], []
    shuffleDeck(baraja)
    ganador = initialDeal(baraja, yo, banca)
    pausa()
    if ganador == 3:
        if not playerTurn(baraja, yo):
            ganador = 0
        elif not dealerTurn(baraja, banca):
            ganador = 1
        else:
            ganador = checkHands(yo, banca)
    showHand(banca)
    return pot + {0: 0, 1: 2 * apuesta, 2: apuesta}[ganador]
"""
)
